package jdk.internal.wasm;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.util.ArrayList;
import java.util.Map;
import sun.nio.cs.ISO_8859_1;
import sun.nio.cs.UTF_8;

/** Decodes the pieces of `Tables`, which `tools/WriteTables.java` generates and describes. */
public final class TableReader {
    private TableReader() {}

    public static byte[] bytes(String... pieces) {
        return String.join("", pieces).getBytes(ISO_8859_1.INSTANCE);
    }

    public static DataInputStream stream(String... pieces) {
        return new DataInputStream(new ByteArrayInputStream(bytes(pieces)));
    }

    public static Map<String, String> addEntries(Map<String, String> entries, String... pieces) {
        String text = new String(bytes(pieces), UTF_8.INSTANCE);
        for (int start = 0, end; start < text.length(); start = end + 1) {
            int equals = text.indexOf('=', start);
            end = text.indexOf('\n', equals);
            entries.put(text.substring(start, equals), text.substring(equals + 1, end));
        }
        return entries;
    }

    public static String[] items(String list) {
        ArrayList<String> items = new ArrayList<>();
        for (int start = 0, end; (end = list.indexOf('|', start)) >= 0; start = end + 1) {
            items.add(list.substring(start, end));
        }
        return items.toArray(new String[0]);
    }
}
