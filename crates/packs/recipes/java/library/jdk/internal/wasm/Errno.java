package jdk.internal.wasm;

/** WASI's error numbers, with the texts that Linux gives them. */
public final class Errno {
    public static final int BAD_DESCRIPTOR = 8;
    public static final int EXISTS = 20;
    public static final int INVALID = 28;
    public static final int IS_DIRECTORY = 31;
    public static final int TOO_MANY_FILES = 33;
    public static final int NAME_TOO_LONG = 37;
    public static final int NO_ENTRY = 44;
    public static final int NO_SPACE = 51;
    public static final int NOT_DIRECTORY = 54;
    public static final int NOT_EMPTY = 55;
    public static final int NOT_SEEKABLE = 70;
    public static final int NOT_CAPABLE = 76;

    private Errno() {}

    public static String text(int error) {
        return switch (error) {
            case BAD_DESCRIPTOR, NOT_CAPABLE -> "Bad file descriptor";
            case EXISTS -> "File exists";
            case INVALID -> "Invalid argument";
            case IS_DIRECTORY -> "Is a directory";
            case TOO_MANY_FILES -> "Too many open files";
            case NAME_TOO_LONG -> "File name too long";
            case NO_ENTRY -> "No such file or directory";
            case NO_SPACE -> "No space left on device";
            case NOT_DIRECTORY -> "Not a directory";
            case NOT_EMPTY -> "Directory not empty";
            case NOT_SEEKABLE -> "Illegal seek";
            default -> "Operation not permitted";
        };
    }
}
