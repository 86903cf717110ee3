package org.junit.jupiter.params.provider;

/** One row of a test with parameters. */
public interface Arguments {
    Object[] get();

    static Arguments of(Object... values) {
        return () -> values;
    }

    static Arguments arguments(Object... values) {
        return of(values);
    }
}
