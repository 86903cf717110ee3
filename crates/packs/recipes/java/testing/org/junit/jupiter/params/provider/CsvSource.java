package org.junit.jupiter.params.provider;

/** A row for each line. */
public @interface CsvSource {
    String[] value() default {};

    String textBlock() default "";

    char delimiter() default ',';

    String delimiterString() default "";

    String[] nullValues() default {};
}
