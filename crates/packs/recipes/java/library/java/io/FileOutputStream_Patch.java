package java.io;

import jdk.internal.wasm.NamedFiles;
import jdk.internal.wasm.OpenFiles;

class FileOutputStream_Patch {
    private FileDescriptor fd;

    // The JDK's initialiser asks for access to descriptors, which the methods below do without.
    static {}

    private void open0(String name, boolean append) throws FileNotFoundException {
        int mode = NamedFiles.WRITE | NamedFiles.CREATE | (append ? NamedFiles.APPEND : NamedFiles.TRUNCATE);
        fd.set(OpenFiles.open(name, mode));
    }

    public void write(int value) throws IOException {
        OpenFiles.write(FileDescriptor_Patch.number(fd), value);
    }

    public void write(byte[] bytes) throws IOException {
        OpenFiles.write(FileDescriptor_Patch.number(fd), bytes, 0, bytes.length);
    }

    public void write(byte[] bytes, int start, int length) throws IOException {
        OpenFiles.write(FileDescriptor_Patch.number(fd), bytes, start, length);
    }
}
