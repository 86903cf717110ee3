// expect: AC
class Twice {
    static int of(int number) {
        return 2 * number;
    }

    static String of(String text) {
        return text + text;
    }
}
