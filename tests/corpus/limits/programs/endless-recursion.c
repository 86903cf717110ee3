// expect: RE
// shows: Stack overflow
volatile int sink;

int descend(int depth) {
    sink = descend(depth + 1);
    return sink + depth;
}

int main(void) { return descend(0); }
