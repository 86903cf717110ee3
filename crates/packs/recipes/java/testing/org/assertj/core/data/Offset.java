package org.assertj.core.data;

/** How far a number may be from the expected one. */
public final class Offset<T extends Number> {
    public final T value;
    /** Whether exactly that far is too far. */
    public final boolean strict;

    private Offset(T value, boolean strict) {
        this.value = value;
        this.strict = strict;
    }

    public static <T extends Number> Offset<T> offset(T value) {
        return new Offset<>(value, false);
    }

    public static <T extends Number> Offset<T> strictOffset(T value) {
        return new Offset<>(value, true);
    }
}
