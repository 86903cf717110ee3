// expect: CE
// cases: CE
int doubled(int n) { return 2 * n; }
