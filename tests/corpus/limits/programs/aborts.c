// expect: RE
// shows: Aborted
#include <stdlib.h>

int main(void) { abort(); }
