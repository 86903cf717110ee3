package org.assertj.core.api;

/** Assertions on a truth value. */
public final class BooleanAssert extends AbstractAssert<BooleanAssert, Boolean> {
    BooleanAssert(Boolean actual) {
        super(actual);
    }

    public BooleanAssert isTrue() {
        return isEqualTo(true);
    }

    public BooleanAssert isFalse() {
        return isEqualTo(false);
    }
}
