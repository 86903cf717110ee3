// expect: RE
// shows: java.lang.StackOverflowError
public class Main {
    public static void main(String[] args) {
        main(args);
    }
}
