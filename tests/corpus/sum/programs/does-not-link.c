// expect: CE
// shows: undefined symbol: solve
int solve(void);
int main(void) { return solve(); }
