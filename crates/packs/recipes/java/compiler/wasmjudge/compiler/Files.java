package wasmjudge.compiler;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.StandardLocation;

/** Where javac finds the library, and where it writes classes. */
final class Files implements JavaFileManager {
    private static final String OUTPUT = "usr/classes";

    static OutputStream create(String name) throws IOException {
        var file = new File(OUTPUT, name);
        file.getParentFile().mkdirs();
        return new FileOutputStream(file);
    }

    public Iterable<JavaFileObject> list(Location location, String packageName, Set<Kind> kinds, boolean recurse) {
        return location == StandardLocation.PLATFORM_CLASS_PATH ? Signatures.in(packageName) : List.of();
    }

    public String inferBinaryName(Location location, JavaFileObject file) {
        return file.getName();
    }

    public JavaFileObject getJavaFileForOutput(Location location, String className, Kind kind, FileObject sibling) {
        return new PlainFile(className.replace('.', '/') + kind.extension, kind) {
            public OutputStream openOutputStream() throws IOException {
                return create(getName());
            }
        };
    }

    public boolean hasLocation(Location location) {
        return location == StandardLocation.PLATFORM_CLASS_PATH || location == StandardLocation.CLASS_OUTPUT;
    }

    public boolean isSameFile(FileObject first, FileObject second) { return first == second; }
    public ClassLoader getClassLoader(Location location) { return null; }
    public boolean handleOption(String option, Iterator<String> rest) { return false; }
    public int isSupportedOption(String option) { return -1; }
    public JavaFileObject getJavaFileForInput(Location location, String className, Kind kind) { return null; }
    public FileObject getFileForInput(Location location, String packageName, String name) { return null; }
    public FileObject getFileForOutput(Location location, String folder, String name, FileObject by) { return null; }
    public void flush() {}
    public void close() {}
}
