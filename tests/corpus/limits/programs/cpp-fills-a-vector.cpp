// expect: MLE
#include <bits/stdc++.h>

std::vector<int> a(50000000, 1);

int main(int count, char **) { return a[count] == 0; }
