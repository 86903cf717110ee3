package java.io;

import jdk.internal.wasm.OpenFiles;

final class FileDescriptor_Patch {
    private int fd;

    static int number(FileDescriptor descriptor) {
        return ((FileDescriptor_Patch) (Object) descriptor).fd;
    }

    private static void initIDs() {}

    private static long getHandle(int fd) {
        return -1;
    }

    private static boolean getAppend(int fd) {
        return false;
    }

    private void sync0() throws SyncFailedException {
        if (fd == -1) throw new SyncFailedException("sync failed");
    }

    /** HotSpot never frees the numbers of the standard streams, so that no file gets one of them. */
    void close() {
        if (fd > 2) OpenFiles.close(fd);
        fd = -1;
    }
}
