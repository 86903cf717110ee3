// expect: CE
// shows: error: incompatible types: String cannot be converted to int
public class Main {
    public static void main(String[] args) {
        int number = "one";
    }
}
