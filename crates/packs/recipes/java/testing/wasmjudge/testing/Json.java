package wasmjudge.testing;

import java.util.Map;
import java.util.Optional;

/** Writes a result as what it is, whatever the problem says: 3.5 must not pass for 3. */
final class Json {
    private final StringBuilder text = new StringBuilder();

    /** What JSON has no form for, such as NaN, is written in Java's way, and so equals no answer. */
    static String of(Object value) {
        Json json = new Json();
        json.write(value);
        return json.text.toString();
    }

    private void write(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            text.append(Values.quoted(value.toString()));
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null));
        } else if (value instanceof Map<?, ?> map) {
            writeEntries(map);
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            writeItems(Values.elements(value));
        } else {
            text.append('<').append(value).append('>');
        }
    }

    private void writeItems(Iterable<?> items) {
        String separator = "";
        text.append('[');
        for (Object item : items) {
            text.append(separator);
            write(item);
            separator = ", ";
        }
        text.append(']');
    }

    private void writeEntries(Map<?, ?> map) {
        String separator = "";
        text.append('{');
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            text.append(separator);
            write(entry.getKey());
            text.append(": ");
            write(entry.getValue());
            separator = ", ";
        }
        text.append('}');
    }
}
