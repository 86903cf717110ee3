package org.assertj.core.api;

import java.util.Objects;

/** Assertions on what was thrown. */
public final class ThrowableAssert extends AbstractAssert<ThrowableAssert, Throwable> {
    /** Code that may throw anything. */
    public interface ThrowingCallable {
        void call() throws Throwable;
    }

    ThrowableAssert(Throwable actual) {
        super(actual);
    }

    private String message() {
        return Objects.toString(present().getMessage(), "");
    }

    public void doesNotThrowAnyException() {
        if (actual != null) {
            throw failure("Expected nothing to be thrown, but got " + actual);
        }
    }

    public ThrowableAssert hasMessage(String message) {
        return require(Objects.equals(present().getMessage(), message), "to have the message", message);
    }

    public ThrowableAssert hasMessage(String format, Object... values) {
        return hasMessage(String.format(format, values));
    }

    public ThrowableAssert hasMessageContaining(String part) {
        return require(message().contains(part), "to have a message that contains", part);
    }

    public ThrowableAssert hasMessageStartingWith(String start) {
        return require(message().startsWith(start), "to have a message that starts with", start);
    }

    public ThrowableAssert hasMessageEndingWith(String end) {
        return require(message().endsWith(end), "to have a message that ends with", end);
    }

    public ThrowableAssert hasMessageMatching(String pattern) {
        return require(message().matches(pattern), "to have a message that matches", pattern);
    }

    public ThrowableAssert hasCauseInstanceOf(Class<? extends Throwable> type) {
        return require(type.isInstance(present().getCause()), "to have a cause of the type", type);
    }

    public ThrowableAssert hasNoCause() {
        return require(present().getCause() == null, "to have no cause");
    }
}
