package java.io;

/** A file that a program does not close stays open until the run ends. */
final class FileCleanable {
    private FileCleanable() {}

    static void register(FileDescriptor descriptor) {}
}
