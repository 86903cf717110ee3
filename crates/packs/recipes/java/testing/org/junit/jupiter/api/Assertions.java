package org.junit.jupiter.api;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;
import wasmjudge.testing.Checks;
import wasmjudge.testing.Values;

/** JUnit 5's assertions. */
public class Assertions {
    protected Assertions() {}

    public static void assertTrue(boolean condition) {
        Checks.equal(true, condition, null);
    }

    public static void assertTrue(boolean condition, String message) {
        Checks.equal(true, condition, message);
    }

    public static void assertTrue(boolean condition, Supplier<String> message) {
        Checks.equal(true, condition, message);
    }

    public static void assertFalse(boolean condition) {
        Checks.equal(false, condition, null);
    }

    public static void assertFalse(boolean condition, String message) {
        Checks.equal(false, condition, message);
    }

    public static void assertFalse(boolean condition, Supplier<String> message) {
        Checks.equal(false, condition, message);
    }

    public static void assertNull(Object actual) {
        Checks.equal(null, actual, null);
    }

    public static void assertNull(Object actual, String message) {
        Checks.equal(null, actual, message);
    }

    public static void assertNull(Object actual, Supplier<String> message) {
        Checks.equal(null, actual, message);
    }

    public static void assertNotNull(Object actual) {
        Checks.require(actual != null, null, "an object", actual);
    }

    public static void assertNotNull(Object actual, String message) {
        Checks.require(actual != null, message, "an object", actual);
    }

    public static void assertNotNull(Object actual, Supplier<String> message) {
        Checks.require(actual != null, message, "an object", actual);
    }

    public static void assertEquals(Object expected, Object actual) {
        Checks.equal(expected, actual, null);
    }

    public static void assertEquals(Object expected, Object actual, String message) {
        Checks.equal(expected, actual, message);
    }

    public static void assertEquals(Object expected, Object actual, Supplier<String> message) {
        Checks.equal(expected, actual, message);
    }

    public static void assertEquals(double expected, double actual, double delta) {
        Checks.close(expected, actual, delta, null);
    }

    public static void assertEquals(double expected, double actual, double delta, String message) {
        Checks.close(expected, actual, delta, message);
    }

    public static void assertEquals(double expected, double actual, double delta, Supplier<String> message) {
        Checks.close(expected, actual, delta, message);
    }

    public static void assertNotEquals(Object unexpected, Object actual) {
        Checks.unequal(unexpected, actual, null);
    }

    public static void assertNotEquals(Object unexpected, Object actual, String message) {
        Checks.unequal(unexpected, actual, message);
    }

    public static void assertNotEquals(Object unexpected, Object actual, Supplier<String> message) {
        Checks.unequal(unexpected, actual, message);
    }

    public static void assertNotEquals(double unexpected, double actual, double delta) {
        Checks.notClose(unexpected, actual, delta, null);
    }

    public static void assertNotEquals(double unexpected, double actual, double delta, String message) {
        Checks.notClose(unexpected, actual, delta, message);
    }

    public static void assertNotEquals(double unexpected, double actual, double delta, Supplier<String> message) {
        Checks.notClose(unexpected, actual, delta, message);
    }

    public static void assertSame(Object expected, Object actual) {
        Checks.same(expected, actual, null);
    }

    public static void assertSame(Object expected, Object actual, String message) {
        Checks.same(expected, actual, message);
    }

    public static void assertSame(Object expected, Object actual, Supplier<String> message) {
        Checks.same(expected, actual, message);
    }

    public static void assertNotSame(Object unexpected, Object actual) {
        Checks.notSame(unexpected, actual, null);
    }

    public static void assertNotSame(Object unexpected, Object actual, String message) {
        Checks.notSame(unexpected, actual, message);
    }

    public static void assertNotSame(Object unexpected, Object actual, Supplier<String> message) {
        Checks.notSame(unexpected, actual, message);
    }

    public static void assertArrayEquals(Object expected, Object actual) {
        Checks.equalElements(expected, actual, null);
    }

    public static void assertArrayEquals(Object expected, Object actual, String message) {
        Checks.equalElements(expected, actual, message);
    }

    public static void assertArrayEquals(Object expected, Object actual, Supplier<String> message) {
        Checks.equalElements(expected, actual, message);
    }

    public static void assertArrayEquals(Object expected, Object actual, double delta) {
        Checks.closeElements(expected, actual, delta, null);
    }

    public static void assertArrayEquals(Object expected, Object actual, double delta, String message) {
        Checks.closeElements(expected, actual, delta, message);
    }

    public static void assertArrayEquals(Object expected, Object actual, double delta, Supplier<String> message) {
        Checks.closeElements(expected, actual, delta, message);
    }

    public static void assertIterableEquals(Iterable<?> expected, Iterable<?> actual) {
        Checks.equalElements(expected, actual, null);
    }

    public static void assertIterableEquals(Iterable<?> expected, Iterable<?> actual, String message) {
        Checks.equalElements(expected, actual, message);
    }

    public static void assertIterableEquals(Iterable<?> expected, Iterable<?> actual, Supplier<String> message) {
        Checks.equalElements(expected, actual, message);
    }

    public static <T extends Throwable> T assertThrows(Class<T> type, Executable code) {
        return Checks.throwing(type, code, null);
    }

    public static <T extends Throwable> T assertThrows(Class<T> type, Executable code, String message) {
        return Checks.throwing(type, code, message);
    }

    public static <T extends Throwable> T assertThrows(Class<T> type, Executable code, Supplier<String> message) {
        return Checks.throwing(type, code, message);
    }

    public static <T extends Throwable> T assertThrowsExactly(Class<T> type, Executable code) {
        T thrown = Checks.throwing(type, code, null);
        Checks.equal(type, thrown.getClass(), null);
        return thrown;
    }

    public static <T extends Throwable> T assertThrowsExactly(Class<T> type, Executable code, String message) {
        T thrown = Checks.throwing(type, code, message);
        Checks.equal(type, thrown.getClass(), message);
        return thrown;
    }

    public static <T> T assertInstanceOf(Class<T> type, Object actual) {
        Checks.require(type.isInstance(actual), null, "an instance of " + Values.show(type), actual);
        return type.cast(actual);
    }

    public static <T> T assertInstanceOf(Class<T> type, Object actual, String message) {
        Checks.require(type.isInstance(actual), message, "an instance of " + Values.show(type), actual);
        return type.cast(actual);
    }

    public static void assertDoesNotThrow(Executable code) {
        Checks.notThrowing(Checks.givingNull(code), null);
    }

    public static void assertDoesNotThrow(Executable code, String message) {
        Checks.notThrowing(Checks.givingNull(code), message);
    }

    public static <T> T assertDoesNotThrow(ThrowingSupplier<T> code) {
        return Checks.notThrowing(code, null);
    }

    public static <T> T assertDoesNotThrow(ThrowingSupplier<T> code, String message) {
        return Checks.notThrowing(code, message);
    }

    public static void assertTimeout(Duration most, Executable code) {
        Checks.timely(most, Checks.givingNull(code), null);
    }

    public static void assertTimeout(Duration most, Executable code, String message) {
        Checks.timely(most, Checks.givingNull(code), message);
    }

    public static <T> T assertTimeout(Duration most, ThrowingSupplier<T> code) {
        return Checks.timely(most, code, null);
    }

    public static <T> T assertTimeout(Duration most, ThrowingSupplier<T> code, String message) {
        return Checks.timely(most, code, message);
    }

    public static void assertTimeoutPreemptively(Duration most, Executable code) {
        Checks.timely(most, Checks.givingNull(code), null);
    }

    public static void assertTimeoutPreemptively(Duration most, Executable code, String message) {
        Checks.timely(most, Checks.givingNull(code), message);
    }

    public static <T> T assertTimeoutPreemptively(Duration most, ThrowingSupplier<T> code) {
        return Checks.timely(most, code, null);
    }

    public static <T> T assertTimeoutPreemptively(Duration most, ThrowingSupplier<T> code, String message) {
        return Checks.timely(most, code, message);
    }

    public static void assertAll(Executable... checks) {
        assertAll(null, Arrays.asList(checks));
    }

    public static void assertAll(String heading, Executable... checks) {
        assertAll(heading, Arrays.asList(checks));
    }

    public static void assertAll(Stream<Executable> checks) {
        assertAll(null, checks.toList());
    }

    public static void assertAll(Collection<Executable> checks) {
        assertAll(null, checks);
    }

    public static void assertAll(String heading, Collection<Executable> checks) {
        StringJoiner findings = new StringJoiner("\n");
        for (Executable check : checks) {
            Throwable thrown = Checks.thrownBy(check);
            if (thrown instanceof AssertionError) {
                findings.add(thrown.getMessage());
            } else if (thrown != null) {
                throw Checks.<RuntimeException>unchecked(thrown);
            }
        }
        if (findings.length() > 0) {
            throw Checks.failure(heading, findings.toString());
        }
    }

    public static <T> T fail() {
        throw Checks.failure(null, null);
    }

    public static <T> T fail(String message) {
        throw Checks.failure(message, null);
    }

    public static <T> T fail(Supplier<String> message) {
        throw Checks.failure(message, null);
    }

    public static <T> T fail(Throwable cause) {
        return fail(null, cause);
    }

    public static <T> T fail(String message, Throwable cause) {
        throw Checks.failure(message, "Caused by " + cause);
    }
}
