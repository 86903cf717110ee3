package java.io;

import jdk.internal.wasm.NamedFiles;
import jdk.internal.wasm.OpenFiles;

class RandomAccessFile_Patch {
    private FileDescriptor fd;
    private boolean rw;

    private static void initIDs() {}

    private void open0(String name, int mode) throws FileNotFoundException {
        fd.set(OpenFiles.open(name, NamedFiles.READ | (rw ? NamedFiles.WRITE | NamedFiles.CREATE : 0)));
    }

    private int read0() throws IOException {
        return OpenFiles.read(number());
    }

    private int readBytes0(byte[] bytes, int start, int length) throws IOException {
        return OpenFiles.read(number(), bytes, start, length);
    }

    private void write0(int value) throws IOException {
        OpenFiles.write(number(), value);
    }

    private void writeBytes0(byte[] bytes, int start, int length) throws IOException {
        OpenFiles.write(number(), bytes, start, length);
    }

    public long getFilePointer() throws IOException {
        return OpenFiles.position(number());
    }

    private void seek0(long position) throws IOException {
        OpenFiles.moveTo(number(), position);
    }

    private long length0() throws IOException {
        return OpenFiles.size(number());
    }

    private void setLength0(long length) throws IOException {
        OpenFiles.resize(number(), length);
        if (OpenFiles.position(number()) > length) seek0(length);
    }

    private int number() {
        return FileDescriptor_Patch.number(fd);
    }
}
