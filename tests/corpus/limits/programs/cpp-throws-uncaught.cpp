// expect: RE
// shows: Uncaught std::out_of_range: vector::_M_range_check: __n (which is 5) >= this->size() (which is 2)
#include <bits/stdc++.h>

int main() { return std::vector<int>(2).at(5); }
