package jdk.internal.wasm;

/** What WASI knows about a file. If it could not be asked, there is an error number and all else is zero. */
public final class FileStatus {
    private static final int DIRECTORY = 3;
    private static final int REGULAR_FILE = 4;

    /** WASI's `filestat`, whose fields each take eight bytes. */
    final long[] fields = new long[8];
    int error;

    public int error() {
        return error;
    }

    public boolean exists() {
        return error == 0;
    }

    public long serial() {
        return fields[1];
    }

    public boolean isDirectory() {
        return (byte) fields[2] == DIRECTORY;
    }

    public boolean isRegular() {
        return (byte) fields[2] == REGULAR_FILE;
    }

    public long size() {
        return fields[4];
    }

    public long modifiedMillis() {
        return fields[6] / 1_000_000;
    }
}
