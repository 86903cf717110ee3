// expect: RE
// shows: Bad address
int values[10];
volatile int position = 500000000;

int main(void) { return ((volatile int *)values)[position]; }
