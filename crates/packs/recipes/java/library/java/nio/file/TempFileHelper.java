package java.nio.file;

import java.io.IOException;
import java.nio.file.attribute.FileAttribute;
import jdk.internal.wasm.Seeds;

class TempFileHelper {
    private TempFileHelper() {}

    static Path createTempFile(Path folder, String prefix, String suffix, FileAttribute<?>[] attributes)
            throws IOException {
        return Files.createFile(freshName(folder, prefix, suffix == null ? ".tmp" : suffix));
    }

    static Path createTempDirectory(Path folder, String prefix, FileAttribute<?>[] attributes) throws IOException {
        return Files.createDirectory(freshName(folder, prefix, ""));
    }

    private static Path freshName(Path folder, String prefix, String suffix) throws IOException {
        Path name = Path.of((prefix == null ? "" : prefix) + Long.toUnsignedString(Seeds.next()) + suffix);
        if (name.getParent() != null) throw new IllegalArgumentException("Invalid prefix or suffix");
        return (folder == null ? Files.createDirectories(Path.of("/tmp")) : folder).resolve(name);
    }
}
