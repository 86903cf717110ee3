package wasmjudge.testing;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.BaseStream;

/** Compares values, and shows them in the messages of assertions. */
public final class Values {
    private static final int LONGEST_SHOWN = 600;
    /** A collection may hold itself. */
    private static final int DEEPEST_SHOWN = 8;

    private Values() {}

    /** As `equals`, but boxed numbers are widened as the primitives that they stand for would be. */
    public static boolean areEqual(Object expected, Object actual) {
        Number one = asPrimitive(expected);
        Number other = asPrimitive(actual);
        if (one == null || other == null) {
            return Objects.equals(expected, actual);
        }
        return isWhole(one) && isWhole(other)
                ? one.longValue() == other.longValue()
                : Double.compare(one.doubleValue(), other.doubleValue()) == 0;
    }

    public static boolean isWhole(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
    }

    private static Number asPrimitive(Object value) {
        if (value instanceof Character letter) {
            return (int) letter;
        }
        return isWhole(value) || value instanceof Double || value instanceof Float ? (Number) value : null;
    }

    /** What an array, an iterable, an iterator or a stream holds. */
    public static List<Object> elements(Object group) {
        List<Object> elements = new ArrayList<>();
        if (group instanceof Iterable<?> iterable) {
            iterable.forEach(elements::add);
        } else if (group instanceof Iterator<?> iterator) {
            iterator.forEachRemaining(elements::add);
        } else if (group instanceof BaseStream<?, ?> stream) {
            return elements(stream.iterator());
        } else {
            for (int index = 0, length = Array.getLength(group); index < length; index++) {
                elements.add(Array.get(group, index));
            }
        }
        return elements;
    }

    public static String show(Object value) {
        String shown = show(value, DEEPEST_SHOWN);
        return shown.length() > LONGEST_SHOWN ? shown.substring(0, LONGEST_SHOWN) + "..." : shown;
    }

    private static String show(Object value, int depth) {
        if (value == null || depth == 0) {
            return value == null ? "null" : "...";
        } else if (value instanceof CharSequence) {
            return quoted(value.toString());
        } else if (value instanceof Character) {
            return "'" + value + "'";
        } else if (value instanceof Class<?> type) {
            return type.getSimpleName();
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return show(entry.getKey(), depth - 1) + "=" + show(entry.getValue(), depth - 1);
        } else if (value instanceof Map<?, ?> map) {
            return showAll(map.entrySet(), new StringJoiner(", ", "{", "}"), depth);
        } else if (value instanceof Collection || value.getClass().isArray()) {
            return showAll(elements(value), new StringJoiner(", ", "[", "]"), depth);
        }
        return String.valueOf(value);
    }

    private static String showAll(Collection<?> items, StringJoiner shown, int depth) {
        for (Iterator<?> rest = items.iterator(); rest.hasNext() && shown.length() <= LONGEST_SHOWN; ) {
            shown.add(show(rest.next(), depth - 1));
        }
        return shown.toString();
    }

    /** As both Java and JSON write it. */
    static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            switch (letter) {
                case '"', '\\' -> quoted.append('\\').append(letter);
                case '\n' -> quoted.append("\\n");
                case '\t' -> quoted.append("\\t");
                default -> {
                    if (letter < ' ') {
                        quoted.append(String.format("\\u%04x", (int) letter));
                    } else {
                        quoted.append(letter);
                    }
                }
            }
        }
        return quoted.append('"').toString();
    }
}
