package org.assertj.core.api;

/** Assertions on a `Comparable`, such as a character or a date. */
public final class ComparableAssert<T extends Comparable<? super T>> extends OrderedAssert<ComparableAssert<T>, T> {
    ComparableAssert(T actual) {
        super(actual);
    }

    @Override
    int compareWith(T other) {
        return present().compareTo(other);
    }

    public ComparableAssert<T> isBefore(T other) {
        return require(compareWith(other) < 0, "to be before", other);
    }

    public ComparableAssert<T> isAfter(T other) {
        return require(compareWith(other) > 0, "to be after", other);
    }
}
