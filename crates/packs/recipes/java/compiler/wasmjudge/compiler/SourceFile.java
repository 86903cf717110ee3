package wasmjudge.compiler;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.Arrays;

final class SourceFile extends PlainFile {
    private static final String SCRIPTS = "usr/tests/";

    private final String text;
    /** Otherwise a replacement character in it is its author's own. */
    private boolean mayHaveBadBytes;

    SourceFile(String name, String text) {
        super(name, Kind.SOURCE);
        this.text = text;
    }

    static SourceFile read(String path) throws IOException {
        try (var file = new FileInputStream(path)) {
            byte[] bytes = file.readAllBytes();
            var source = new SourceFile(path, new String(bytes));
            // The judge has already decoded a snippet, to put a class around it.
            source.mayHaveBadBytes = path.startsWith(SCRIPTS) || !Arrays.equals(bytes, source.text.getBytes());
            return source;
        }
    }

    long lineWithBadBytes() {
        return mayHaveBadBytes ? Sources.lineWithBadBytes(getName(), text) : 0;
    }

    public CharSequence getCharContent(boolean lenient) {
        return text;
    }
}
