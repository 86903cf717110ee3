package java.io;

import jdk.internal.wasm.Errno;
import jdk.internal.wasm.FileStatus;
import jdk.internal.wasm.NamedFiles;
import jdk.internal.wasm.OpenFiles;

/** Files have no permissions here: all can be read and written, and that cannot be changed. */
abstract class UnixFileSystem_Patch extends FileSystem {
    private char slash;
    private char colon;
    private String userDir;

    UnixFileSystem_Patch() {
        slash = '/';
        colon = ':';
        userDir = "/";
    }

    private static void initIDs() {}

    private String canonicalize0(String path) {
        return NamedFiles.canonical(path);
    }

    private int getBooleanAttributes0(File file) {
        FileStatus status = NamedFiles.status(file.getPath());
        return (status.exists() ? BA_EXISTS : 0)
                | (status.isRegular() ? BA_REGULAR : 0)
                | (status.isDirectory() ? BA_DIRECTORY : 0);
    }

    private boolean checkAccess0(File file, int access) {
        FileStatus status = NamedFiles.status(file.getPath());
        return access == ACCESS_EXECUTE ? status.isDirectory() : status.exists();
    }

    private long getLastModifiedTime0(File file) {
        return NamedFiles.status(file.getPath()).modifiedMillis();
    }

    private long getLength0(File file) {
        return NamedFiles.status(file.getPath()).size();
    }

    private boolean setPermission0(File file, int access, boolean enable, boolean ownerOnly) {
        return file.exists() && checkAccess0(file, access) == enable;
    }

    private boolean setReadOnly0(File file) {
        return false;
    }

    private boolean createFileExclusively0(String path) throws IOException {
        int fd = NamedFiles.open(path, NamedFiles.WRITE | NamedFiles.CREATE | NamedFiles.EXCLUSIVE);
        if (fd == -Errno.EXISTS) return false;
        if (fd < 0) throw new IOException(Errno.text(-fd));
        OpenFiles.close(fd);
        return true;
    }

    private boolean delete0(File file) {
        return NamedFiles.delete(file.getPath()) == 0;
    }

    private String[] list0(File file) {
        return NamedFiles.list(file.getPath());
    }

    private boolean createDirectory0(File file) {
        return NamedFiles.createDirectory(file.getPath()) == 0;
    }

    private boolean rename0(File from, File to) {
        return NamedFiles.rename(from.getPath(), to.getPath()) == 0;
    }

    private boolean setLastModifiedTime0(File file, long millis) {
        return NamedFiles.setModified(file.getPath(), millis) == 0;
    }

    /** Zero stands for "not known". */
    private long getSpace0(File file, int kind) {
        return 0;
    }

    private long getNameMax0(String path) {
        return 255;
    }
}
