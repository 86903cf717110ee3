package jdk.internal.wasm;

import java.util.HashMap;
import java.util.Map;

/** The names of languages, countries and currencies. They are in English whatever the locale. */
public final class EnglishNames {
    private static Map<String, String> names;

    private EnglishNames() {}

    public static String of(String code) {
        if (names == null) names = TableReader.addEntries(new HashMap<>(), Tables.englishNames());
        return names.getOrDefault(code, code);
    }
}
