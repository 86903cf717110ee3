package org.junit.jupiter.api;

import java.util.function.Supplier;
import wasmjudge.testing.Checks;

/** JUnit 5's assumptions. One that does not hold fails its test. */
public class Assumptions {
    protected Assumptions() {}

    public static void assumeTrue(boolean condition) {
        Checks.assume(condition, null);
    }

    public static void assumeTrue(boolean condition, String message) {
        Checks.assume(condition, message);
    }

    public static void assumeTrue(boolean condition, Supplier<String> message) {
        Checks.assume(condition, message);
    }

    public static void assumeFalse(boolean condition) {
        Checks.assume(!condition, null);
    }

    public static void assumeFalse(boolean condition, String message) {
        Checks.assume(!condition, message);
    }

    public static void assumeFalse(boolean condition, Supplier<String> message) {
        Checks.assume(!condition, message);
    }
}
