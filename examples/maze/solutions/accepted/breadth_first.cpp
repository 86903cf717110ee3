#include <bits/stdc++.h>
using namespace std;

int main() {
    int rows, columns;
    cin >> rows >> columns;
    vector<string> maze(rows);
    queue<tuple<int, int, string>> waiting;
    for (int r = 0; r < rows; r++) {
        cin >> maze[r];
        if (size_t c = maze[r].find('S'); c != string::npos) waiting.emplace(r, c, "");
    }
    for (; !waiting.empty(); waiting.pop()) {
        auto [r, c, route] = waiting.front();
        if (r < 0 || r >= rows || c < 0 || c >= columns || maze[r][c] == '#') continue;
        if (maze[r][c] == 'G') {
            cout << route << '\n';
            return 0;
        }
        maze[r][c] = '#';
        waiting.emplace(r - 1, c, route + 'U');
        waiting.emplace(r + 1, c, route + 'D');
        waiting.emplace(r, c - 1, route + 'L');
        waiting.emplace(r, c + 1, route + 'R');
    }
    cout << "impossible\n";
}
