// Breadth-first search on a grid.
#include <bits/stdc++.h>
using namespace std;

const int side = 1000, dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
bool wall[side][side];
int steps[side][side];

int main() {
    mt19937 random(4);
    for (auto &row : wall)
        for (bool &cell : row) cell = random() % 4 == 0;
    long long total = 0;
    for (int start = 0; start < 20; start++) {
        memset(steps, -1, sizeof steps);
        queue<pair<int, int>> open;
        open.emplace(start * 40, 500);
        steps[start * 40][500] = 0;
        for (; !open.empty(); open.pop()) {
            auto [x, y] = open.front();
            total += steps[x][y];
            for (int way = 0; way < 4; way++) {
                int u = x + dx[way], v = y + dy[way];
                if (u < 0 || v < 0 || u >= side || v >= side || wall[u][v] || steps[u][v] >= 0) continue;
                steps[u][v] = steps[x][y] + 1;
                open.emplace(u, v);
            }
        }
    }
    cout << total << '\n';
}
