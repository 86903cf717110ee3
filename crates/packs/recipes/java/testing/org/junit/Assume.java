package org.junit;

import java.util.Arrays;
import wasmjudge.testing.Checks;

/** JUnit 4's assumptions. One that does not hold fails its test. */
public class Assume {
    protected Assume() {}

    public static void assumeTrue(boolean condition) {
        Checks.assume(condition, null);
    }

    public static void assumeTrue(String message, boolean condition) {
        Checks.assume(condition, message);
    }

    public static void assumeFalse(boolean condition) {
        Checks.assume(!condition, null);
    }

    public static void assumeFalse(String message, boolean condition) {
        Checks.assume(!condition, message);
    }

    public static void assumeNotNull(Object... values) {
        assumeTrue(values != null && !Arrays.asList(values).contains(null));
    }
}
