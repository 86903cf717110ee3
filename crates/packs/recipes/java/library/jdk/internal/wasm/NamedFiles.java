package jdk.internal.wasm;

import java.util.ArrayList;
import sun.nio.cs.UTF_8;

/** Operations on files by their paths. The root is the working folder. Those that only act return an error number. */
public final class NamedFiles {
    // The low bits of a mode are the flags of `path_open`.
    public static final int CREATE = 1;
    private static final int DIRECTORY = 2;
    public static final int EXCLUSIVE = 4;
    public static final int TRUNCATE = 8;
    public static final int READ = 16;
    public static final int WRITE = 32;
    public static final int APPEND = 64;

    private static final int ROOT = 3;
    private static final int FOLLOW_LINKS = 1;
    private static final int SET_MODIFIED = 4;
    private static final long ALL_RIGHTS = (1 << 28) - 1;
    private static final long RIGHT_TO_READ = 1 << 1;
    private static final long RIGHTS_TO_WRITE = 1 | 1 << 6 | 1 << 8 | 1 << 22;
    private static final int ENTRY_HEADER = 24;
    private static final int NAME_LENGTH_OFFSET = 16;

    private static final int[] RESULT = new int[1];

    private NamedFiles() {}

    /** Returns a descriptor, or an error number negated. */
    public static int open(String path, int mode) {
        long denied = ((mode & READ) == 0 ? RIGHT_TO_READ : 0) | ((mode & WRITE) == 0 ? RIGHTS_TO_WRITE : 0);
        byte[] name = encode(path);
        int error = Wasi.path_open(ROOT, FOLLOW_LINKS, Wasi.elements(name), name.length, mode & READ - 1,
                ALL_RIGHTS & ~denied, 0, (mode & APPEND) == 0 ? 0 : 1, Wasi.elements(RESULT));
        return error == 0 ? RESULT[0] : -error;
    }

    public static FileStatus status(String path) {
        FileStatus status = new FileStatus();
        byte[] name = encode(path);
        status.error = Wasi.path_filestat_get(
                ROOT, FOLLOW_LINKS, Wasi.elements(name), name.length, Wasi.elements(status.fields));
        return status;
    }

    public static int setModified(String path, long millis) {
        byte[] name = encode(path);
        return Wasi.path_filestat_set_times(
                ROOT, FOLLOW_LINKS, Wasi.elements(name), name.length, 0, millis * 1_000_000, SET_MODIFIED);
    }

    public static int createDirectory(String path) {
        byte[] name = encode(path);
        return Wasi.path_create_directory(ROOT, Wasi.elements(name), name.length);
    }

    /** Deletes a file or an empty folder. */
    public static int delete(String path) {
        byte[] name = encode(path);
        int error = Wasi.path_unlink_file(ROOT, Wasi.elements(name), name.length);
        return error == Errno.IS_DIRECTORY ? Wasi.path_remove_directory(ROOT, Wasi.elements(name), name.length) : error;
    }

    public static int rename(String from, String to) {
        byte[] old = encode(from);
        byte[] name = encode(to);
        return Wasi.path_rename(ROOT, Wasi.elements(old), old.length, ROOT, Wasi.elements(name), name.length);
    }

    /** The names in a folder, or null if there is no such folder. */
    public static String[] list(String path) {
        int fd = open(path, READ | DIRECTORY);
        if (fd < 0) return null;
        byte[] listing = new byte[1024];
        do {
            listing = new byte[listing.length * 4];
            Wasi.fd_readdir(fd, Wasi.elements(listing), listing.length, 0, Wasi.elements(RESULT));
        } while (RESULT[0] == listing.length);
        Wasi.fd_close(fd);
        ArrayList<String> names = new ArrayList<>();
        for (int at = 0, end = RESULT[0]; at < end; ) {
            int length = listing[at + NAME_LENGTH_OFFSET] & 0xff;
            String name = new String(listing, at + ENTRY_HEADER, length, UTF_8.INSTANCE);
            if (!name.equals(".") && !name.equals("..")) names.add(name);
            at += ENTRY_HEADER + length;
        }
        return names.toArray(new String[0]);
    }

    /** An absolute path without `.` and `..`. Java cannot make links here, so the text alone decides. */
    public static String canonical(String path) {
        StringBuilder result = new StringBuilder();
        for (int start = 0, end; start < path.length(); start = end + 1) {
            end = path.indexOf('/', start);
            if (end < 0) end = path.length();
            String name = path.substring(start, end);
            if (name.equals("..")) result.setLength(Math.max(0, result.lastIndexOf("/")));
            else if (!name.isEmpty() && !name.equals(".")) result.append('/').append(name);
        }
        return result.isEmpty() ? "/" : result.toString();
    }

    /** WASI takes only relative paths that stay below the root, while on Linux the root is its own parent. */
    private static byte[] encode(String path) {
        String relative = path.contains("..") ? canonical(path) : path;
        if (relative.startsWith("/")) relative = relative.length() == 1 ? "." : relative.substring(1);
        return relative.getBytes(UTF_8.INSTANCE);
    }
}
