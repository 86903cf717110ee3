package org.junit.jupiter.params.provider;

/** A row for each value. */
public @interface ValueSource {
    boolean[] booleans() default {};

    byte[] bytes() default {};

    char[] chars() default {};

    short[] shorts() default {};

    int[] ints() default {};

    long[] longs() default {};

    float[] floats() default {};

    double[] doubles() default {};

    String[] strings() default {};

    Class<?>[] classes() default {};
}
