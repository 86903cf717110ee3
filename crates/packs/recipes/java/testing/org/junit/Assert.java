package org.junit;

import org.junit.function.ThrowingRunnable;
import wasmjudge.testing.Checks;

/** JUnit 4's assertions. */
public class Assert {
    protected Assert() {}

    public static void assertTrue(boolean condition) {
        Checks.equal(true, condition, null);
    }

    public static void assertTrue(String message, boolean condition) {
        Checks.equal(true, condition, message);
    }

    public static void assertFalse(boolean condition) {
        Checks.equal(false, condition, null);
    }

    public static void assertFalse(String message, boolean condition) {
        Checks.equal(false, condition, message);
    }

    public static void assertNull(Object actual) {
        Checks.equal(null, actual, null);
    }

    public static void assertNull(String message, Object actual) {
        Checks.equal(null, actual, message);
    }

    public static void assertNotNull(Object actual) {
        Checks.require(actual != null, null, "an object", actual);
    }

    public static void assertNotNull(String message, Object actual) {
        Checks.require(actual != null, message, "an object", actual);
    }

    public static void assertEquals(Object expected, Object actual) {
        Checks.equal(expected, actual, null);
    }

    public static void assertEquals(String message, Object expected, Object actual) {
        Checks.equal(expected, actual, message);
    }

    public static void assertEquals(Object[] expected, Object[] actual) {
        Checks.equalElements(expected, actual, null);
    }

    public static void assertEquals(String message, Object[] expected, Object[] actual) {
        Checks.equalElements(expected, actual, message);
    }

    public static void assertEquals(double expected, double actual, double delta) {
        Checks.close(expected, actual, delta, null);
    }

    public static void assertEquals(String message, double expected, double actual, double delta) {
        Checks.close(expected, actual, delta, message);
    }

    public static void assertNotEquals(Object unexpected, Object actual) {
        Checks.unequal(unexpected, actual, null);
    }

    public static void assertNotEquals(String message, Object unexpected, Object actual) {
        Checks.unequal(unexpected, actual, message);
    }

    public static void assertNotEquals(double unexpected, double actual, double delta) {
        Checks.notClose(unexpected, actual, delta, null);
    }

    public static void assertNotEquals(String message, double unexpected, double actual, double delta) {
        Checks.notClose(unexpected, actual, delta, message);
    }

    public static void assertSame(Object expected, Object actual) {
        Checks.same(expected, actual, null);
    }

    public static void assertSame(String message, Object expected, Object actual) {
        Checks.same(expected, actual, message);
    }

    public static void assertNotSame(Object unexpected, Object actual) {
        Checks.notSame(unexpected, actual, null);
    }

    public static void assertNotSame(String message, Object unexpected, Object actual) {
        Checks.notSame(unexpected, actual, message);
    }

    public static void assertArrayEquals(Object expected, Object actual) {
        Checks.equalElements(expected, actual, null);
    }

    public static void assertArrayEquals(String message, Object expected, Object actual) {
        Checks.equalElements(expected, actual, message);
    }

    public static void assertArrayEquals(Object expected, Object actual, double delta) {
        Checks.closeElements(expected, actual, delta, null);
    }

    public static void assertArrayEquals(String message, Object expected, Object actual, double delta) {
        Checks.closeElements(expected, actual, delta, message);
    }

    public static <T extends Throwable> T assertThrows(Class<T> type, ThrowingRunnable code) {
        return Checks.throwing(type, code::run, null);
    }

    public static <T extends Throwable> T assertThrows(String message, Class<T> type, ThrowingRunnable code) {
        return Checks.throwing(type, code::run, message);
    }

    public static void fail() {
        fail(null);
    }

    public static void fail(String message) {
        throw Checks.failure(message, null);
    }
}
