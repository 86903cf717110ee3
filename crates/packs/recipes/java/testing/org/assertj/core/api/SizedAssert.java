package org.assertj.core.api;

import java.util.Map;
import wasmjudge.testing.Values;

/** Assertions on a value that has a size. */
public abstract class SizedAssert<S extends SizedAssert<S, A>, A> extends AbstractAssert<S, A> {
    SizedAssert(A actual) {
        super(actual);
    }

    abstract int size();

    private S requireSize(boolean holds, String wish) {
        return require(holds, "to have a size of " + wish + ", not", size());
    }

    public void isEmpty() {
        require(size() == 0, "to be empty");
    }

    public void isNullOrEmpty() {
        require(actual == null || size() == 0, "to be null or empty");
    }

    public S hasSameSizeAs(Object other) {
        if (other instanceof CharSequence text) {
            return hasSize(text.length());
        }
        return hasSize(other instanceof Map<?, ?> map ? map.size() : Values.elements(other).size());
    }

    public S isNotEmpty() {
        return require(size() > 0, "not to be empty");
    }

    public S hasSize(int size) {
        return requireSize(size() == size, String.valueOf(size));
    }

    public S hasSizeLessThan(int size) {
        return requireSize(size() < size, "less than " + size);
    }

    public S hasSizeLessThanOrEqualTo(int size) {
        return requireSize(size() <= size, "at most " + size);
    }

    public S hasSizeGreaterThan(int size) {
        return requireSize(size() > size, "more than " + size);
    }

    public S hasSizeGreaterThanOrEqualTo(int size) {
        return requireSize(size() >= size, "at least " + size);
    }

    public S hasSizeBetween(int least, int most) {
        return hasSizeGreaterThanOrEqualTo(least).hasSizeLessThanOrEqualTo(most);
    }
}
