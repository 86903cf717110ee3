package org.junit.jupiter.api;

/** Marks a test that runs several times, as one case. */
public @interface RepeatedTest {
    int value();

    String name() default "";
}
