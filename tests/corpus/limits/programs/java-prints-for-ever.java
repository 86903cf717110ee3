// expect: OLE
public class Main {
    public static void main(String[] args) {
        while (true) System.out.println("y".repeat(1000));
    }
}
