// Dynamic programming over an array, in one long main.
#include <bits/stdc++.h>
using namespace std;

long long best[100001];

int main() {
    mt19937 random(1);
    for (int item = 0; item < 4000; item++) {
        int weight = random() % 1000 + 1, value = random() % 1000000;
        for (int room = 100000; room >= weight; room--) best[room] = max(best[room], best[room - weight] + value);
    }
    cout << best[100000] << '\n';
}
