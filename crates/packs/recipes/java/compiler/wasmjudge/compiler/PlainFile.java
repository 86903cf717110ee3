package wasmjudge.compiler;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.net.URI;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.tools.JavaFileObject;

/** A file that is only a name. Each subclass can do the one thing that javac asks of its kind. */
abstract class PlainFile implements JavaFileObject {
    private final String name;
    private final Kind kind;

    PlainFile(String name, Kind kind) {
        this.name = name;
        this.kind = kind;
    }

    public String getName() { return name; }
    public String toString() { return name; }
    public Kind getKind() { return kind; }
    public NestingKind getNestingKind() { return null; }
    public Modifier getAccessLevel() { return null; }
    public long getLastModified() { return 0; }
    public boolean delete() { return false; }

    /** A public class may be in a file of any name. */
    public boolean isNameCompatible(String simpleName, Kind other) {
        return other == kind && (!simpleName.contains("-") || name.endsWith(simpleName + kind.extension));
    }

    public URI toUri() { throw new UnsupportedOperationException(); }
    public InputStream openInputStream() throws IOException { throw new UnsupportedOperationException(); }
    public OutputStream openOutputStream() throws IOException { throw new UnsupportedOperationException(); }
    public Reader openReader(boolean lenient) { throw new UnsupportedOperationException(); }
    public Writer openWriter() { throw new UnsupportedOperationException(); }
    public CharSequence getCharContent(boolean lenient) { throw new UnsupportedOperationException(); }
}
