package jdk.internal.wasm;

/** WASI preview 1. Each native method is compiled as the import of its name, and returns an error number. */
public final class Wasi {
    /** One buffer's address and length, then the count of bytes that were moved. */
    private static final int[] TRANSFER = new int[3];

    private Wasi() {}

    /** The address of an array's first element. It is good until the next allocation, or the array's last use. */
    public static int elements(Object array) {
        return Raw.address(array) + Raw.ELEMENTS;
    }

    /** Returns the count of bytes read, or an error number negated. */
    public static int read(int fd, int address, int length) {
        int vector = vector(address, length);
        int error = fd_read(fd, vector, 1, vector + 8);
        return error == 0 ? TRANSFER[2] : -error;
    }

    /** Writes all the bytes, without allocating, and returns an error number. */
    public static int write(int fd, int address, int length) {
        while (length > 0) {
            int vector = vector(address, length);
            int error = fd_write(fd, vector, 1, vector + 8);
            if (error != 0) return error;
            address += TRANSFER[2];
            length -= TRANSFER[2];
        }
        return 0;
    }

    private static int vector(int address, int length) {
        TRANSFER[0] = address;
        TRANSFER[1] = length;
        return elements(TRANSFER);
    }

    public static native int args_get(int pointers, int text);

    public static native int args_sizes_get(int count, int size);

    public static native int clock_time_get(int clock, long precision, int result);

    public static native int poll_oneoff(int subscriptions, int events, int count, int result);

    public static native int random_get(int buffer, int length);

    public static native void proc_exit(int code);

    public static native int judge_probe(int event, int first, int second, int third);

    static native int fd_read(int fd, int vectors, int count, int read);

    static native int fd_write(int fd, int vectors, int count, int written);

    static native int fd_seek(int fd, long offset, int whence, int result);

    static native int fd_close(int fd);

    static native int fd_filestat_get(int fd, int result);

    static native int fd_filestat_set_size(int fd, long size);

    static native int fd_readdir(int fd, int buffer, int length, long cookie, int used);

    static native int path_open(
            int fd, int lookup, int path, int length, int flags, long rights, long inheriting, int fdFlags, int result);

    static native int path_filestat_get(int fd, int lookup, int path, int length, int result);

    static native int path_filestat_set_times(
            int fd, int lookup, int path, int length, long accessed, long modified, int flags);

    static native int path_create_directory(int fd, int path, int length);

    static native int path_remove_directory(int fd, int path, int length);

    static native int path_unlink_file(int fd, int path, int length);

    static native int path_rename(int fd, int path, int length, int newFd, int newPath, int newLength);
}
