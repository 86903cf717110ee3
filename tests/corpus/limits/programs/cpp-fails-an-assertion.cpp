// expect: RE
// shows: Assertion failed: count > 5
#include <cassert>

int main(int count, char **) { assert(count > 5); }
