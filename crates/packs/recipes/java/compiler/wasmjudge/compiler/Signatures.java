package wasmjudge.compiler;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.JavaFileObject;

/** The classes that programs are compiled against, from the file that `WriteSignatures` makes. */
final class Signatures {
    private static final String PATH = "usr/java/signatures";
    /** It is read before the snapshot. */
    private static final Map<String, List<JavaFileObject>> BY_PACKAGE = readIndex();

    private Signatures() {}

    static List<JavaFileObject> in(String packageName) {
        return BY_PACKAGE.getOrDefault(packageName, List.of());
    }

    private static Map<String, List<JavaFileObject>> readIndex() {
        var index = new HashMap<String, List<JavaFileObject>>();
        try (var file = new DataInputStream(new BufferedInputStream(new FileInputStream(PATH)))) {
            for (int count = file.readInt(), offset = file.readInt(); count > 0; count--) {
                var entry = new Entry(file.readUTF(), offset, file.readInt());
                String packageName = entry.getName().substring(0, entry.getName().lastIndexOf('.'));
                index.computeIfAbsent(packageName, name -> new ArrayList<>()).add(entry);
                offset += entry.length;
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return index;
    }

    /** It is named by its class's binary name. */
    private static final class Entry extends PlainFile {
        private final int offset, length;

        Entry(String name, int offset, int length) {
            super(name, Kind.CLASS);
            this.offset = offset;
            this.length = length;
        }

        public InputStream openInputStream() throws IOException {
            try (var file = new FileInputStream(PATH)) {
                file.skipNBytes(offset);
                return new ByteArrayInputStream(file.readNBytes(length));
            }
        }
    }
}
