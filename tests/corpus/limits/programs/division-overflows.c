// expect: RE
// shows: Integer overflow
volatile int smallest = -2147483647 - 1, minus_one = -1;

int main(void) { return smallest / minus_one; }
