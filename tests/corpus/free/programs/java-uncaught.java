// expect: RE
// shows: Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: Index 3 out of bounds for length 3
// shows: .java:6)
public class Main {
    public static void main(String[] args) {
        System.out.println((new int[3])[3 + args.length]);
    }
}
