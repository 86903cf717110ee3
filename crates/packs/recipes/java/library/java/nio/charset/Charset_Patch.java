package java.nio.charset;

/** The six charsets that every Java has, and two more that programs ask for. */
abstract class Charset_Patch {
    private static String[] zeroAliases = {};

    public static Charset defaultCharset() {
        return sun.nio.cs.UTF_8.INSTANCE;
    }

    private static native void checkName(String name);

    private static Charset[] all() {
        return new Charset[] {
            StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII,
            StandardCharsets.UTF_16, StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE,
            new sun.nio.cs.MS1252(), new sun.nio.cs.UTF_32(),
        };
    }

    private static Charset lookup(String name) {
        if (name == null) throw new IllegalArgumentException("Null charset name");
        for (Charset charset : all()) {
            if (charset.name().equalsIgnoreCase(name)) return charset;
            for (String alias : charset.aliases()) if (alias.equalsIgnoreCase(name)) return charset;
        }
        checkName(name);
        return null;
    }

    public static java.util.SortedMap<String, Charset> availableCharsets() {
        var charsets = new java.util.TreeMap<String, Charset>(String.CASE_INSENSITIVE_ORDER);
        for (Charset charset : all()) charsets.put(charset.name(), charset);
        return java.util.Collections.unmodifiableSortedMap(charsets);
    }
}
