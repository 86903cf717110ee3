// expect: RE
// shows: Bad address
int (*volatile callback)(void);

int main(void) { return callback(); }
