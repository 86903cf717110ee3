package sun.nio.fs;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import jdk.internal.wasm.FileStatus;

/** The time of the last change stands for the other two. */
final class WasiFileAttributes implements BasicFileAttributes {
    private final FileStatus status;

    WasiFileAttributes(FileStatus status) {
        this.status = status;
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.fromMillis(status.modifiedMillis());
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
        return status.isRegular();
    }

    @Override
    public boolean isDirectory() {
        return status.isDirectory();
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return !isRegularFile() && !isDirectory();
    }

    @Override
    public long size() {
        return status.size();
    }

    @Override
    public Object fileKey() {
        return status.serial();
    }
}
