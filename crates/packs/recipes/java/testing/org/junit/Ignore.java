package org.junit;

/** Leaves a test or a class out of the suite. */
public @interface Ignore {
    String value() default "";
}
