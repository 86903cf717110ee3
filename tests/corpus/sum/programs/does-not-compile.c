// expect: CE
// shows: main.c:4
// shows: undeclared identifier 'total'
int main(void) { return total; }
