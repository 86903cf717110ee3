// expect: TLE
public class Main {
    public static void main(String[] args) {
        while (true) {
            try {
                while (args.length == 0) {}
            } catch (Throwable ignored) {
            }
        }
    }
}
