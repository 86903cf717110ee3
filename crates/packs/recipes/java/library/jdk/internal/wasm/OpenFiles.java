package jdk.internal.wasm;

import java.io.FileNotFoundException;
import java.io.IOException;

/** Operations on descriptors, which fail as java.io's native code does. A closed stream's descriptor is -1. */
public final class OpenFiles {
    private static final int FROM_START = 0;
    private static final int FROM_CURRENT = 1;

    private static final byte[] ONE_BYTE = new byte[1];
    private static final long[] POSITION = new long[1];

    private OpenFiles() {}

    /** Takes the modes of {@link NamedFiles#open}. */
    public static int open(String path, int mode) throws FileNotFoundException {
        int fd = NamedFiles.open(path, mode);
        if (fd >= 0 && status(fd).isDirectory()) {
            Wasi.fd_close(fd);
            fd = -Errno.IS_DIRECTORY;
        }
        if (fd < 0) throw new FileNotFoundException(path + " (" + Errno.text(-fd) + ")");
        return fd;
    }

    public static void close(int fd) {
        Wasi.fd_close(fd);
    }

    public static int read(int fd) throws IOException {
        return read(fd, ONE_BYTE, 0, 1) < 0 ? -1 : ONE_BYTE[0] & 0xff;
    }

    public static int read(int fd, byte[] bytes, int start, int length) throws IOException {
        checkRange(bytes, start, length);
        if (length == 0) return 0;
        int count = Wasi.read(fd, Wasi.elements(bytes) + start, length);
        if (count < 0) throw failure(fd, -count);
        return count == 0 ? -1 : count;
    }

    public static void write(int fd, int value) throws IOException {
        ONE_BYTE[0] = (byte) value;
        write(fd, ONE_BYTE, 0, 1);
    }

    public static void write(int fd, byte[] bytes, int start, int length) throws IOException {
        checkRange(bytes, start, length);
        check(fd, Wasi.write(fd, Wasi.elements(bytes) + start, length));
    }

    public static long position(int fd) throws IOException {
        return seek(fd, 0, FROM_CURRENT);
    }

    public static void moveTo(int fd, long position) throws IOException {
        seek(fd, position, FROM_START);
    }

    public static void moveBy(int fd, long distance) throws IOException {
        seek(fd, distance, FROM_CURRENT);
    }

    public static long size(int fd) throws IOException {
        FileStatus status = status(fd);
        check(fd, status.error);
        return status.size();
    }

    public static void resize(int fd, long size) throws IOException {
        check(fd, Wasi.fd_filestat_set_size(fd, size));
    }

    private static FileStatus status(int fd) {
        FileStatus status = new FileStatus();
        status.error = Wasi.fd_filestat_get(fd, Wasi.elements(status.fields));
        return status;
    }

    private static long seek(int fd, long offset, int whence) throws IOException {
        check(fd, Wasi.fd_seek(fd, offset, whence, Wasi.elements(POSITION)));
        return POSITION[0];
    }

    private static void checkRange(byte[] bytes, int start, int length) {
        if (start < 0 || length < 0 || bytes.length - start < length) throw new IndexOutOfBoundsException();
    }

    private static void check(int fd, int error) throws IOException {
        if (error != 0) throw failure(fd, error);
    }

    private static IOException failure(int fd, int error) {
        return new IOException(fd == -1 ? "Stream Closed" : Errno.text(error));
    }
}
