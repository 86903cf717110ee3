package org.assertj.core.api;

import static wasmjudge.testing.Values.show;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import wasmjudge.testing.Checks;
import wasmjudge.testing.Values;

/** What can be asserted of any value. `S` is the class itself, so that calls can be chained. */
public abstract class AbstractAssert<S extends AbstractAssert<S, A>, A> {
    protected final A actual;
    private String description;
    private Supplier<String> ownMessage;

    AbstractAssert(A actual) {
        this.actual = actual;
    }

    @SuppressWarnings("unchecked")
    final S self() {
        return (S) this;
    }

    final AssertionError failure(String finding) {
        return Checks.failure(description, ownMessage == null ? finding : ownMessage.get());
    }

    /** The details are shown only on failure, since that takes time. */
    final S require(boolean holds, String wish, Object... details) {
        if (holds) {
            return self();
        }
        StringBuilder finding = new StringBuilder("Expected " + show(actual) + " " + wish);
        for (Object detail : details) {
            finding.append(' ').append(show(detail));
        }
        throw failure(finding.toString());
    }

    final A present() {
        isNotNull();
        return actual;
    }

    /** Hands the teacher's messages on to an assertion about a part of the value. */
    final <T extends AbstractAssert<?, ?>> T describing(T part) {
        AbstractAssert<?, ?> next = part;
        next.description = description;
        next.ownMessage = ownMessage;
        return part;
    }

    boolean equalsActual(Object other) {
        return Objects.deepEquals(actual, other);
    }

    private static String formatted(String text, Object[] values) {
        return values.length == 0 ? text : String.format(text, values);
    }

    public S as(String text, Object... values) {
        description = formatted(text, values);
        return self();
    }

    public S withFailMessage(Supplier<String> message) {
        ownMessage = message;
        return self();
    }

    public S isEqualTo(Object expected) {
        if (!equalsActual(expected)) {
            throw failure(Checks.difference(expected, actual));
        }
        return self();
    }

    public S isNotNull() {
        if (actual == null) {
            throw failure("Expected an object, but got null");
        }
        return self();
    }

    public void isNull() {
        isEqualTo(null);
    }

    public S satisfies(Consumer<? super A> requirements) {
        requirements.accept(actual);
        return self();
    }

    public S describedAs(String text, Object... values) {
        return as(text, values);
    }

    public S withFailMessage(String text, Object... values) {
        return withFailMessage(() -> formatted(text, values));
    }

    public S overridingErrorMessage(String text, Object... values) {
        return withFailMessage(text, values);
    }

    public S isNotEqualTo(Object other) {
        return require(!equalsActual(other), "to differ from", other);
    }

    public S isSameAs(Object other) {
        return require(actual == other, "to be the very object", other);
    }

    public S isNotSameAs(Object other) {
        return require(actual != other, "to be another object than", other);
    }

    public S isIn(Object... values) {
        return isIn(Arrays.asList(values));
    }

    public S isIn(Iterable<?> values) {
        return require(Values.elements(values).stream().anyMatch(this::equalsActual), "to be one of", values);
    }

    public S isNotIn(Object... values) {
        return isNotIn(Arrays.asList(values));
    }

    public S isNotIn(Iterable<?> values) {
        return require(Values.elements(values).stream().noneMatch(this::equalsActual), "to be none of", values);
    }

    public S isInstanceOf(Class<?> type) {
        return require(type.isInstance(actual), "to be an instance of", type);
    }

    public S isNotInstanceOf(Class<?> type) {
        return require(!type.isInstance(present()), "not to be an instance of", type);
    }

    public S isExactlyInstanceOf(Class<?> type) {
        return require(present().getClass() == type, "to be of the very class", type);
    }

    public S hasToString(String expected) {
        return require(present().toString().equals(expected), "to have the toString()", expected);
    }

    public S hasSameHashCodeAs(Object other) {
        return require(present().hashCode() == other.hashCode(), "to have the same hashCode() as", other);
    }

    public S matches(Predicate<? super A> condition) {
        return require(condition.test(actual), "to meet the test's condition");
    }
}
