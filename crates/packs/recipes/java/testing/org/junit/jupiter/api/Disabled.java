package org.junit.jupiter.api;

/** Leaves a test or a class out of the suite. */
public @interface Disabled {
    String value() default "";
}
