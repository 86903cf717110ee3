package org.junit.jupiter.params.provider;

/** A row for each constant of an enum, or for those that are named. */
public @interface EnumSource {
    Class<?> value() default Enum.class;

    String[] names() default {};

    Mode mode() default Mode.INCLUDE;

    enum Mode { INCLUDE, EXCLUDE }
}
