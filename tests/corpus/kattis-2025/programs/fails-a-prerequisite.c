// expect: WA
// score: 40
int scale(int n, int factor) { return n == 2 ? 0 : n * factor; }
