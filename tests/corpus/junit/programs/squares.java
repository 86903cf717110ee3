// expect: WA
// cases: AC AC WA CE
// shows: Expected 6, but got 9
class Twice {
    static int of(int number) {
        return number * number;
    }
}
