package org.assertj.core.api;

/** Assertions on a value that has a place in an order. */
public abstract class OrderedAssert<S extends OrderedAssert<S, A>, A> extends AbstractAssert<S, A> {
    OrderedAssert(A actual) {
        super(actual);
    }

    /** As `compareTo` on the actual value. */
    abstract int compareWith(A other);

    /** NaN is neither less nor greater than anything. */
    boolean isOrdered() {
        return true;
    }

    public S isEqualByComparingTo(A other) {
        return require(compareWith(other) == 0, "to compare as equal to", other);
    }

    public S isLessThan(A other) {
        return require(compareWith(other) < 0 && isOrdered(), "to be less than", other);
    }

    public S isLessThanOrEqualTo(A other) {
        return require(compareWith(other) <= 0 && isOrdered(), "to be at most", other);
    }

    public S isGreaterThan(A other) {
        return require(compareWith(other) > 0 && isOrdered(), "to be greater than", other);
    }

    public S isGreaterThanOrEqualTo(A other) {
        return require(compareWith(other) >= 0 && isOrdered(), "to be at least", other);
    }

    public S isBetween(A least, A most) {
        return isGreaterThanOrEqualTo(least).isLessThanOrEqualTo(most);
    }

    public S isStrictlyBetween(A below, A above) {
        return isGreaterThan(below).isLessThan(above);
    }
}
