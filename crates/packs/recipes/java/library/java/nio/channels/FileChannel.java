package java.nio.channels;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Programs have no channels. The JDK's `Scanner` asks a file for one, which here only carries the stream to it. */
public final class FileChannel implements ReadableByteChannel {
    public final InputStream stream;

    public FileChannel(InputStream stream) {
        this.stream = stream;
    }

    @Override
    public int read(ByteBuffer into) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isOpen() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
