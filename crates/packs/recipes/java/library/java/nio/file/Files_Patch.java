package java.nio.file;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.stream.Stream;
import sun.nio.fs.WasiFileSystemProvider;

/** The methods for which the JDK uses channels, modules or views of attributes. */
final class Files_Patch {
    static {}

    private static native Stream<String> createBufferedReaderLinesStream(BufferedReader reader);

    public static Path createFile(Path path, FileAttribute<?>... attributes) throws IOException {
        Files.newOutputStream(path, StandardOpenOption.CREATE_NEW).close();
        return path;
    }

    public static byte[] readAllBytes(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return in.readAllBytes();
        }
    }

    public static String readString(Path path, Charset charset) throws IOException {
        return charset.newDecoder().decode(ByteBuffer.wrap(readAllBytes(path))).toString();
    }

    public static Path writeString(Path path, CharSequence text, Charset charset, OpenOption... options)
            throws IOException {
        ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(text.toString().toCharArray()));
        return Files.write(path, Arrays.copyOf(bytes.array(), bytes.limit()), options);
    }

    public static Stream<String> lines(Path path, Charset charset) throws IOException {
        return createBufferedReaderLinesStream(Files.newBufferedReader(path, charset));
    }

    public static Path setLastModifiedTime(Path path, FileTime time) throws IOException {
        WasiFileSystemProvider.setModified(path, time.toMillis());
        return path;
    }
}
