package java.nio.file;

import sun.nio.fs.UnixFileSystem;

final class FileSystems_Patch {
    public static FileSystem getDefault() {
        return UnixFileSystem.INSTANCE;
    }
}
