package java.io;

import java.nio.channels.FileChannel;
import jdk.internal.wasm.NamedFiles;
import jdk.internal.wasm.OpenFiles;

class FileInputStream_Patch extends InputStream {
    private FileDescriptor fd;

    private static void initIDs() {}

    private void open0(String name) throws FileNotFoundException {
        fd.set(OpenFiles.open(name, NamedFiles.READ));
    }

    @Override
    public int read() throws IOException {
        return OpenFiles.read(number());
    }

    private int readBytes(byte[] bytes, int start, int length) throws IOException {
        return OpenFiles.read(number(), bytes, start, length);
    }

    private long length0() throws IOException {
        return OpenFiles.size(number());
    }

    /** A pipe has no size, and no position to ask for. */
    private long position0() throws IOException {
        return length0() == 0 ? 0 : OpenFiles.position(number());
    }

    private long skip0(long count) throws IOException {
        OpenFiles.moveBy(number(), count);
        return count;
    }

    private int available0() throws IOException {
        long size = length0();
        return size == 0 ? 0 : Math.clamp(size - OpenFiles.position(number()), 0, Integer.MAX_VALUE);
    }

    public FileChannel getChannel() {
        return new FileChannel(this);
    }

    /** The JDK's goes through channels. */
    @Override
    public long transferTo(OutputStream out) throws IOException {
        return super.transferTo(out);
    }

    private int number() {
        return FileDescriptor_Patch.number(fd);
    }
}
