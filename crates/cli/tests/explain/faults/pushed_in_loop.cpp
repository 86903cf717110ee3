#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> queue = {1, 2};
    for (int item : queue) // Line # uses an iterator, pointer or reference to an element that line 6 moved or removed.
        if (item == 1) queue.push_back(3);
    cout << queue.size() << endl;
}
