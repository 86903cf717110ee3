package wasmjudge.testing;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.provider.Arguments;

/** The rows of arguments of a test with parameters. */
public final class Rows {
    /** The number that stands for every row. */
    private static final int ALL = -1;

    /** A test, with all that runs before and after it. */
    public interface Test {
        void run(Object[] row) throws Throwable;
    }

    private final List<Object[]> rows = new ArrayList<>();

    public Rows values(Object values) {
        Values.elements(values).forEach(value -> rows.add(new Object[] {value}));
        return this;
    }

    public Rows empty(Class<?> type) {
        Object empty = type.isArray() ? Array.newInstance(type.getComponentType(), 0)
                : type == String.class ? "" : type == Set.class ? Set.of() : type == Map.class ? Map.of() : List.of();
        return values(List.of(empty));
    }

    public Rows constants(Class<? extends Enum<?>> type, boolean excludes, String[] names) {
        for (Enum<?> constant : type.getEnumConstants()) {
            if (names.length == 0 || Arrays.asList(names).contains(constant.name()) != excludes) {
                rows.add(new Object[] {constant});
            }
        }
        return this;
    }

    public Rows repeated(int count) {
        for (int left = count; left > 0; left--) {
            rows.add(new Object[0]);
        }
        return this;
    }

    /** What a factory method returned. */
    public Rows provided(Object provided) {
        for (Object row : Values.elements(provided)) {
            if (row instanceof Arguments arguments) {
                rows.add(arguments.get());
            } else {
                rows.add(row != null && row.getClass() == Object[].class ? (Object[]) row : new Object[] {row});
            }
        }
        return this;
    }

    public Rows lines(String[] lines, String delimiter, String[] nullValues) {
        for (String line : lines) {
            rows.add(cells(line, delimiter, Arrays.asList(nullValues)));
        }
        return this;
    }

    public Rows textBlock(String text, String delimiter, String[] nullValues) {
        String[] lines = text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).toArray(String[]::new);
        return lines(lines, delimiter, nullValues);
    }

    /** A cell is trimmed unless it is in single quotes, and is null if nothing is left. */
    private static Object[] cells(String line, String delimiter, List<String> nullValues) {
        List<String> cells = new ArrayList<>();
        for (int start = 0; start <= line.length(); ) {
            boolean isQuoted = line.substring(start).stripLeading().startsWith("'");
            int end = line.indexOf(delimiter, isQuoted ? closingQuote(line, line.indexOf('\'', start)) : start);
            end = end < 0 ? line.length() : end;
            String cell = line.substring(start, end).strip();
            if (isQuoted) {
                cell = cell.substring(1, Math.max(1, cell.length() - 1)).replace("''", "'");
            }
            cells.add((cell.isEmpty() && !isQuoted) || nullValues.contains(cell) ? null : cell);
            start = end + delimiter.length();
        }
        return cells.toArray();
    }

    private static int closingQuote(String line, int opening) {
        int quote = line.indexOf('\'', opening + 1);
        while (quote >= 0 && line.startsWith("''", quote)) {
            quote = line.indexOf('\'', quote + 2);
        }
        return quote < 0 ? line.length() : quote;
    }

    /** Runs the test on the row with this number from 0, or on all. */
    public void run(int number, Test test) throws Throwable {
        if (rows.isEmpty()) {
            throw new IllegalStateException("The test has no rows of arguments");
        }
        for (Object[] row : number == ALL ? rows : rows.subList(number, number + 1)) {
            try {
                test.run(row);
            } catch (Checks.Failure failure) {
                throw Checks.failure(row.length == 0 ? null : "With " + Values.show(row), failure.getMessage());
            }
        }
    }

    /** A value of a row as a parameter of this type takes it. */
    public static Object convert(Object value, Class<?> type) {
        if (value instanceof String text && !type.isInstance(text)) {
            return parse(text, type);
        } else if (value instanceof Number number && type == double.class) {
            return number.doubleValue();
        } else if (value instanceof Number number && type == float.class) {
            return number.floatValue();
        } else if (Values.isWhole(value) && type == long.class) {
            return ((Number) value).longValue();
        }
        return value;
    }

    private static Object parse(String text, Class<?> type) {
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        }
        return switch (type.getSimpleName()) {
            case "boolean", "Boolean" -> Boolean.valueOf(text);
            case "char", "Character" -> text.charAt(0);
            case "byte", "Byte" -> Byte.decode(text.replace("_", ""));
            case "short", "Short" -> Short.decode(text.replace("_", ""));
            case "int", "Integer" -> Integer.decode(text.replace("_", ""));
            case "long", "Long" -> Long.decode(text.replace("_", ""));
            case "float", "Float" -> Float.valueOf(text);
            case "double", "Double" -> Double.valueOf(text);
            case "BigInteger" -> new BigInteger(text);
            case "BigDecimal" -> new BigDecimal(text);
            case "LocalDate" -> LocalDate.parse(text);
            default -> throw new IllegalArgumentException(Values.show(text) + " is no " + type.getSimpleName());
        };
    }
}
