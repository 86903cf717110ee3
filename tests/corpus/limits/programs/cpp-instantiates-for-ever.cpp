// expect: CE
// shows: recursive template instantiation exceeded maximum depth
template <int N> struct Deeper {
    static const int value = Deeper<N + 1>::value + Deeper<N + 2>::value;
};

int main() { return Deeper<0>::value; }
