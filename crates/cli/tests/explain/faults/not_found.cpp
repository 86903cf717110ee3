#include <bits/stdc++.h>
using namespace std;
int main() {
    map<string, int> ages = {{"Ann", 30}};
    cout << ages.find("Bo")->second << endl; // Line # uses an iterator that is at the end of its container, where there is no element.
}
