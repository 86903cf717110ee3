// expect: CE
// shows: getChannel
import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        System.out.println(new FileInputStream(FileDescriptor.in).getChannel() == null);
    }
}
