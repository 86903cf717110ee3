package org.assertj.core.api;

import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** Assertions on an `Optional`. */
public final class OptionalAssert<T> extends AbstractAssert<OptionalAssert<T>, Optional<T>> {
    OptionalAssert(Optional<T> actual) {
        super(actual);
    }

    /** The optionals of primitives are asserted on as ordinary ones. */
    private static Object boxed(Object optional) {
        if (optional instanceof OptionalInt number) {
            return number.isPresent() ? Optional.of(number.getAsInt()) : Optional.empty();
        } else if (optional instanceof OptionalDouble number) {
            return number.isPresent() ? Optional.of(number.getAsDouble()) : Optional.empty();
        }
        return optional;
    }

    @Override
    boolean equalsActual(Object other) {
        return Objects.equals(actual, boxed(other));
    }

    public OptionalAssert<T> isPresent() {
        return require(present().isPresent(), "to hold a value");
    }

    public OptionalAssert<T> isNotEmpty() {
        return isPresent();
    }

    public OptionalAssert<T> isEmpty() {
        return require(present().isEmpty(), "to be empty");
    }

    public OptionalAssert<T> isNotPresent() {
        return isEmpty();
    }

    public OptionalAssert<T> contains(T value) {
        return require(Objects.deepEquals(present().orElse(null), value), "to hold", value);
    }

    public OptionalAssert<T> hasValue(T value) {
        return contains(value);
    }

    public ObjectAssert<T> get() {
        return describing(new ObjectAssert<>(isPresent().actual.get()));
    }
}
