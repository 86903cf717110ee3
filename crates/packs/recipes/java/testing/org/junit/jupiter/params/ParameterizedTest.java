package org.junit.jupiter.params;

/** Marks a test that runs for each row of its sources. */
public @interface ParameterizedTest {
    String name() default "";
}
