package org.junit.jupiter.params.provider;

/** The rows that static methods give. By default that is the one with the name of the test. */
public @interface MethodSource {
    String[] value() default {};
}
