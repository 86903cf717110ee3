package org.assertj.core.api;

import static wasmjudge.testing.Values.show;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.assertj.core.data.Offset;
import org.assertj.core.data.Percentage;
import wasmjudge.testing.Values;

/** Assertions on a number of any type. */
public final class NumberAssert extends OrderedAssert<NumberAssert, Number> {
    NumberAssert(Number actual) {
        super(actual);
    }

    private static boolean isFloating(Object number) {
        return number instanceof Double || number instanceof Float;
    }

    private static BigDecimal exact(Number number) {
        return new BigDecimal(number.toString());
    }

    @Override
    int compareWith(Number other) {
        if (isFloating(present()) || isFloating(other)) {
            // Adding zero makes -0.0 equal to 0.0.
            return Double.compare(actual.doubleValue() + 0.0, other.doubleValue() + 0.0);
        }
        if (Values.isWhole(actual) && Values.isWhole(other)) {
            return Long.compare(actual.longValue(), other.longValue());
        }
        return exact(actual).compareTo(exact(other));
    }

    @Override
    boolean isOrdered() {
        return !Double.isNaN(actual.doubleValue());
    }

    @Override
    boolean equalsActual(Object other) {
        if (actual instanceof BigDecimal && other instanceof String text) {
            return actual.equals(new BigDecimal(text));
        }
        boolean isByValue = isFloating(actual) || actual instanceof BigInteger;
        return isByValue && other instanceof Number number ? compareWith(number) == 0 : Values.areEqual(other, actual);
    }

    private boolean isNear(Number other, Offset<?> offset) {
        if (compareWith(other) == 0) {
            return true;
        }
        if (!Double.isFinite(actual.doubleValue()) || !Double.isFinite(other.doubleValue())) {
            return false;
        }
        int order = exact(actual).subtract(exact(other)).abs().compareTo(exact(offset.value));
        return offset.strict ? order < 0 : order <= 0;
    }

    public NumberAssert isCloseTo(Number other, Offset<?> offset) {
        return require(isNear(other, offset), "to be within " + show(offset.value) + " of", other);
    }

    public NumberAssert isCloseTo(Number other, Percentage share) {
        return isCloseTo(other, Offset.offset(Math.abs(other.doubleValue()) * share.value / 100));
    }

    public NumberAssert isNotCloseTo(Number other, Offset<?> offset) {
        return require(!isNear(other, offset), "not to be within " + show(offset.value) + " of", other);
    }

    public NumberAssert isEqualTo(Number other, Offset<?> offset) {
        return isCloseTo(other, offset);
    }

    public NumberAssert isEqualByComparingTo(String other) {
        return isEqualByComparingTo(new BigDecimal(other));
    }

    public NumberAssert isZero() {
        return require(compareWith(0) == 0, "to be 0");
    }

    public NumberAssert isNotZero() {
        return require(compareWith(0) != 0, "not to be 0");
    }

    public NumberAssert isOne() {
        return require(compareWith(1) == 0, "to be 1");
    }

    public NumberAssert isPositive() {
        return isGreaterThan(0);
    }

    public NumberAssert isNegative() {
        return isLessThan(0);
    }

    public NumberAssert isNotPositive() {
        return isLessThanOrEqualTo(0);
    }

    public NumberAssert isNotNegative() {
        return isGreaterThanOrEqualTo(0);
    }

    public NumberAssert isEven() {
        return require(present().longValue() % 2 == 0, "to be even");
    }

    public NumberAssert isOdd() {
        return require(present().longValue() % 2 != 0, "to be odd");
    }

    public NumberAssert isNaN() {
        return require(Double.isNaN(present().doubleValue()), "to be NaN");
    }
}
