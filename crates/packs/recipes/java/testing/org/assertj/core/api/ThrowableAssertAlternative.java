package org.assertj.core.api;

/** The same assertions as `ThrowableAssert`, in the words that follow `isThrownBy`. */
public final class ThrowableAssertAlternative<T extends Throwable>
        extends AbstractAssert<ThrowableAssertAlternative<T>, T> {
    ThrowableAssertAlternative(T actual) {
        super(actual);
    }

    private ThrowableAssert thrown() {
        return describing(new ThrowableAssert(actual));
    }

    public ThrowableAssertAlternative<T> withMessage(String message) {
        thrown().hasMessage(message);
        return this;
    }

    public ThrowableAssertAlternative<T> withMessage(String format, Object... values) {
        thrown().hasMessage(format, values);
        return this;
    }

    public ThrowableAssertAlternative<T> withMessageContaining(String part) {
        thrown().hasMessageContaining(part);
        return this;
    }

    public ThrowableAssertAlternative<T> withMessageStartingWith(String start) {
        thrown().hasMessageStartingWith(start);
        return this;
    }

    public ThrowableAssertAlternative<T> withMessageEndingWith(String end) {
        thrown().hasMessageEndingWith(end);
        return this;
    }

    public ThrowableAssertAlternative<T> withMessageMatching(String pattern) {
        thrown().hasMessageMatching(pattern);
        return this;
    }

    public ThrowableAssertAlternative<T> withCauseInstanceOf(Class<? extends Throwable> type) {
        thrown().hasCauseInstanceOf(type);
        return this;
    }

    public ThrowableAssertAlternative<T> withNoCause() {
        thrown().hasNoCause();
        return this;
    }
}
