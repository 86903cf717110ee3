package wasmjudge.testing;

import static wasmjudge.testing.Values.show;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;

/**
 * The assertions that JUnit 4, JUnit 5 and AssertJ share.
 *
 * A `note` is the teacher's own message: null, a string or a supplier of one.
 */
public final class Checks {
    /** An assertion of ours that did not hold. */
    static final class Failure extends AssertionError {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message, null);
        }
    }

    private Checks() {}

    public static AssertionError failure(Object note, String finding) {
        Object said = note instanceof Supplier<?> supplier ? supplier.get() : note;
        if (said == null || said.toString().isBlank()) {
            return new Failure(finding);
        }
        return new Failure(finding == null ? said.toString() : said + "\n" + finding);
    }

    public static void require(boolean holds, Object note, String expected, Object actual) {
        if (!holds) {
            throw failure(note, "Expected " + expected + ", but got " + show(actual));
        }
    }

    /** Says how two values differ, even if they look alike. */
    public static String difference(Object expected, Object actual) {
        String wanted = show(expected);
        String found = show(actual);
        String finding = "Expected " + wanted + ", but got " + found;
        if (!wanted.equals(found)) {
            return finding;
        } else if (expected == null || actual == null || expected.getClass() != actual.getClass()) {
            return finding + ". The types differ: " + typeOf(expected) + " and " + typeOf(actual);
        }
        return finding + ". They look alike, but equals() says that they differ";
    }

    private static String typeOf(Object value) {
        return value == null ? "null" : show(value.getClass());
    }

    public static void equal(Object expected, Object actual, Object note) {
        if (!Values.areEqual(expected, actual)) {
            throw failure(note, difference(expected, actual));
        }
    }

    public static void unequal(Object unexpected, Object actual, Object note) {
        require(!Values.areEqual(unexpected, actual), note, "a different value", actual);
    }

    public static void same(Object expected, Object actual, Object note) {
        if (expected != actual) {
            throw failure(note, "Expected the very object " + show(expected) + ", but got another: " + show(actual));
        }
    }

    public static void notSame(Object unexpected, Object actual, Object note) {
        require(unexpected != actual, note, "another object", actual);
    }

    private static boolean isClose(double expected, double actual, double delta) {
        return Double.compare(expected, actual) == 0 || Math.abs(expected - actual) <= delta;
    }

    public static void close(double expected, double actual, double delta, Object note) {
        if (!isClose(expected, actual, delta)) {
            throw failure(note, "Expected " + expected + " to within " + delta + ", but got " + actual);
        }
    }

    public static void notClose(double unexpected, double actual, double delta, Object note) {
        if (isClose(unexpected, actual, delta)) {
            throw failure(note, "Expected a value over " + delta + " away from " + unexpected + ", but got " + actual);
        }
    }

    /** For arrays and iterables. */
    public static void equalElements(Object expected, Object actual, Object note) {
        matchElements(expected, actual, Objects::deepEquals, note);
    }

    public static void closeElements(Object expected, Object actual, double delta, Object note) {
        BiPredicate<Object, Object> areClose =
                (one, other) -> isClose(((Number) one).doubleValue(), ((Number) other).doubleValue(), delta);
        matchElements(expected, actual, areClose, note);
    }

    private static void matchElements(Object expected, Object actual, BiPredicate<Object, Object> match, Object note) {
        if (expected == null || actual == null) {
            equal(expected, actual, note);
            return;
        }
        String finding = differenceOfLists(Values.elements(expected), Values.elements(actual), match);
        if (finding != null) {
            throw failure(note, finding);
        }
    }

    /** Null if there is none. */
    public static String differenceOfLists(List<?> expected, List<?> actual, BiPredicate<Object, Object> match) {
        String detail = null;
        if (expected.size() != actual.size()) {
            detail = "Its size is " + actual.size() + ", not " + expected.size();
        }
        for (int index = 0; detail == null && index < expected.size(); index++) {
            if (!match.test(expected.get(index), actual.get(index))) {
                detail = "At index " + index + ": " + difference(expected.get(index), actual.get(index));
            }
        }
        return detail == null ? null : "Expected " + show(expected) + ", but got " + show(actual) + "\n" + detail;
    }

    /** Null if it throws nothing. Running out of memory has its own verdict, so no test may catch it. */
    public static Throwable thrownBy(Executable code) {
        try {
            code.execute();
            return null;
        } catch (OutOfMemoryError error) {
            throw error;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    public static <T extends Throwable> T throwing(Class<T> type, Executable code, Object note) {
        Throwable thrown = thrownBy(code);
        if (!type.isInstance(thrown)) {
            String instead = thrown == null ? "nothing was" : "got " + thrown;
            throw failure(note, "Expected " + show(type) + " to be thrown, but " + instead);
        }
        return type.cast(thrown);
    }

    public static <T> T notThrowing(ThrowingSupplier<T> code, Object note) {
        try {
            return code.get();
        } catch (OutOfMemoryError error) {
            throw error;
        } catch (Throwable thrown) {
            throw failure(note, "Expected nothing to be thrown, but got " + thrown);
        }
    }

    /** Nothing can interrupt the code, so one that never ends meets the problem's time limit. */
    public static <T> T timely(Duration most, ThrowingSupplier<T> code, Object note) {
        long start = System.nanoTime();
        T result;
        try {
            result = code.get();
        } catch (Throwable thrown) {
            throw Checks.<RuntimeException>unchecked(thrown);
        }
        Duration taken = Duration.ofNanos(System.nanoTime() - start);
        if (taken.compareTo(most) > 0) {
            throw failure(note, "Expected to take at most " + most.toMillis() + " ms, but took " + taken.toMillis());
        }
        return result;
    }

    public static ThrowingSupplier<Object> givingNull(Executable code) {
        return () -> {
            code.execute();
            return null;
        };
    }

    /** Throws it as it is, though the caller does not declare it. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> T unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** A test that skips itself has failed, or a student could pass by making it skip. */
    public static void assume(boolean holds, Object note) {
        if (!holds) {
            throw failure(note, "The test skipped itself, because an assumption does not hold");
        }
    }
}
