package jdk.internal.wasm;

import java.util.HashMap;

/** The pool of `String.intern`. It starts with the program's literals. */
public final class Interned {
    private static final HashMap<String, String> POOL = new HashMap<>();
    private static boolean hasLiterals;

    private Interned() {}

    public static String of(String text) {
        if (!hasLiterals && Program.current() != null) {
            hasLiterals = true;
            for (String literal : Program.current().literals) POOL.put(literal, literal);
        }
        String known = POOL.putIfAbsent(text, text);
        return known == null ? text : known;
    }
}
