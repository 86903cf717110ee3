// expect: AC
// like native
import java.io.*;
import java.nio.*;
import java.nio.file.*;
import java.nio.file.attribute.FileTime;
import java.util.*;

public class Main {
    interface Action { Object run() throws IOException; }

    static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

    static void attempt(Action action) {
        try {
            show(action.run());
        } catch (IOException | RuntimeException thrown) {
            show(thrown);
        }
    }

    static void streams() throws IOException {
        StreamTokenizer tokens = new StreamTokenizer(new InputStreamReader(new FileInputStream(FileDescriptor.in)));
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) show(tokens.nval, tokens.lineno());
        File file = new File("work/inner/é.txt");
        attempt(() -> new FileReader(file));
        show(file.getParentFile().mkdirs(), file.createNewFile(), file.createNewFile(), file.isFile(), file.canRead());
        attempt(() -> new FileWriter("work"));
        attempt(() -> new FileInputStream("work"));
        try (PrintWriter out = new PrintWriter(file)) { out.printf("%d é%n", 1); }
        try (Writer out = new FileWriter(file, true)) { out.write("more"); }
        try (Scanner in = new Scanner(file)) { show(in.nextInt(), in.next(), in.next(), file.length()); }
        FileInputStream in = new FileInputStream("work/../work/./inner/é.txt");
        show(in.skip(2), in.available(), in.read(), in.readAllBytes(), in.read());
        in.close();
        attempt(in::read);
        try (DataOutputStream out = new DataOutputStream(new FileOutputStream("work/data"))) {
            out.writeLong(-2);
            out.writeDouble(.1);
            out.writeUTF("漢");
            out.writeShort(-3);
        }
        try (RandomAccessFile data = new RandomAccessFile("work/data", "rw")) {
            data.writeInt(7);
            data.seek(0);
            show(data.readLong(), data.readDouble(), data.readUTF(), data.readUnsignedShort(), data.length());
            data.setLength(3);
            show(data.getFilePointer());
            attempt(data::readInt);
        }
        show(new TreeSet<>(List.of(new File("work").list())), new File("work").delete(), file.list());
        show(file.renameTo(new File("work/moved")), file.exists(), File.createTempFile("some", null).delete());
    }

    static void paths() throws IOException {
        Path notes = Paths.get("work", "notes.txt");
        show(notes.getParent(), Path.of("/a/./b/../c").normalize(), Path.of("a/b").relativize(Path.of("a/c/d")));
        attempt(() -> Files.readString(notes));
        Files.write(notes, List.of("one", "twö"));
        Files.writeString(notes, "three", StandardOpenOption.APPEND);
        Files.writeString(notes, "O", StandardOpenOption.WRITE);
        show(Files.readAllLines(notes), Files.lines(notes).count(), Files.size(notes), Files.isDirectory(Path.of("")));
        Path copy = Files.copy(notes, Files.createDirectories(Path.of("work/a/b")).resolve("copy.txt"));
        attempt(() -> Files.copy(notes, copy));
        attempt(() -> Files.createFile(copy));
        attempt(() -> Files.deleteIfExists(copy.getParent()));
        attempt(() -> Files.list(copy));
        attempt(() -> Files.readString(Files.write(copy, new byte[] {-1})));
        show(Files.move(copy, notes, StandardCopyOption.REPLACE_EXISTING), Files.readAllBytes(notes));
        show(Files.exists(copy));
        show(Files.getLastModifiedTime(Files.setLastModifiedTime(notes, FileTime.fromMillis(5000))));
        for (Path each : Files.newDirectoryStream(Path.of("work"), "*.txt")) {
            show(each, each.toRealPath().isAbsolute());
        }
        for (Path each : Files.walk(Path.of("work")).sorted(Comparator.reverseOrder()).toList()) {
            show(each, Files.deleteIfExists(each));
        }
        show(Files.deleteIfExists(Files.createTempDirectory("some")));
    }

    static void buffers() {
        ByteBuffer bytes = ByteBuffer.allocate(24).putInt(1).putDouble(2.5).order(ByteOrder.LITTLE_ENDIAN).putLong(-9);
        int[] words = new int[5];
        bytes.flip().duplicate().asIntBuffer().get(words);
        show(bytes, words, bytes.getShort(3), bytes.slice(2, 9).hashCode(), bytes.compareTo(bytes.slice(0, 9)) > 0);
        attempt(() -> bytes.getLong(19));
        show(CharBuffer.wrap("some text").subSequence(2, 6), ByteBuffer.allocateDirect(4).putInt(5).get(3));
    }

    public static void main(String[] args) throws IOException {
        streams();
        paths();
        buffers();
    }
}
