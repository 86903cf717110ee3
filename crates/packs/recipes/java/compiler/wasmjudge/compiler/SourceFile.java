package wasmjudge.compiler;

import java.io.FileInputStream;
import java.io.IOException;

final class SourceFile extends PlainFile {
    private final String text;

    SourceFile(String name, String text) {
        super(name, Kind.SOURCE);
        this.text = text;
    }

    /** Bytes that are not UTF-8 are replaced, so a comment in another encoding does no harm. */
    static SourceFile read(String path) throws IOException {
        try (var file = new FileInputStream(path)) {
            return new SourceFile(path, new String(file.readAllBytes()));
        }
    }

    public CharSequence getCharContent(boolean lenient) {
        return text;
    }
}
