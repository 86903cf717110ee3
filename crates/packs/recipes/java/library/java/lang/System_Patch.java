package java.lang;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Properties;
import jdk.internal.wasm.ArrayCopy;
import jdk.internal.wasm.Clock;
import jdk.internal.wasm.Raw;

final class System_Patch {
    public static volatile InputStream in;
    public static volatile PrintStream out, err;
    private static Properties props;
    private static String lineSeparator;

    static {
        setJavaLangAccess();
        lineSeparator = "\n";
        props = new Properties();
        String[] settings = {
            "file.encoding", "UTF-8", "file.separator", "/", "java.home", "/usr/java", "java.io.tmpdir", "/tmp",
            "java.specification.version", "21", "java.version", "21.0.10", "line.separator", "\n",
            "native.encoding", "UTF-8", "os.arch", "wasm32", "os.name", "Linux", "path.separator", ":",
            "sun.jnu.encoding", "UTF-8", "user.country", "US", "user.dir", "/", "user.home", "/", "user.language", "en",
            "user.name", "user", "ONLINE_JUDGE", "true",
        };
        for (int i = 0; i < settings.length; i += 2) props.put(settings[i], settings[i + 1]);
        in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
        out = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), true);
        err = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), true);
    }

    private static native void setJavaLangAccess();

    public static void setProperties(Properties properties) {
        if (properties != null) props = properties;
    }

    public static void setIn(InputStream stream) {
        in = stream;
    }

    public static void setOut(PrintStream stream) {
        out = stream;
    }

    public static void setErr(PrintStream stream) {
        err = stream;
    }

    @SuppressWarnings("removal")
    public static SecurityManager getSecurityManager() {
        return null;
    }

    public static java.io.Console console() {
        return null;
    }

    public static String getenv(String name) {
        return getenv().get(name);
    }

    public static Map<String, String> getenv() {
        return Map.of();
    }

    public static long currentTimeMillis() {
        return Clock.nanos(Clock.REAL_TIME) / 1_000_000;
    }

    public static long nanoTime() {
        return Clock.nanos(Clock.MONOTONIC);
    }

    public static void arraycopy(Object from, int fromIndex, Object to, int toIndex, int length) {
        ArrayCopy.copy(from, fromIndex, to, toIndex, length);
    }

    /** Objects never move, so the address serves. */
    public static int identityHashCode(Object object) {
        int mixed = Raw.address(object) * 0x9E3779B1;
        return (mixed ^ mixed >>> 15) >>> 1;
    }
}
