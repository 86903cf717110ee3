// expect: CE
// shows: undefined symbol: main
int mian(void) { return 0; }
