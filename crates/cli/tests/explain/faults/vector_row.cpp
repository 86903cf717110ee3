#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<vector<int>> ways(3, vector<int>(3, 1));
    for (int i = 1; i < 3; i++)
        for (int j = 1; j <= 3; j++)
            ways[i][j] = 2; // Line # writes ways[1][3], but ways[1] has 3 elements.
    cout << ways[2][2] << endl;
}
