package jdk.internal.math;

/** A number as the sum of two doubles, good to about 100 bits. It is slow, and only makes tables. */
record Wide(double high, double low) {
    static final Wide PI = new Wide(Math.PI, 1.2246467991473532e-16);
    private static final int TERMS = 40;

    static Wide of(double value) {
        return new Wide(value, 0);
    }

    /** The first 26 bits, so that the product of two such numbers is exact. */
    static double head(double value) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(value) & -1L << 27);
    }

    /** What rounding took from `sum`. */
    static double errorOfSum(double first, double second, double sum) {
        double added = sum - first;
        return first - (sum - added) + (second - added);
    }

    /** What rounding took from `product`. */
    static double errorOfProduct(double first, double second, double product) {
        double a = head(first);
        double b = head(second);
        return a * b - product + a * (second - b) + (first - a) * b + (first - a) * (second - b);
    }

    private static Wide sum(double first, double second) {
        return new Wide(first + second, errorOfSum(first, second, first + second));
    }

    Wide plus(Wide other) {
        Wide highs = sum(high, other.high);
        return sum(highs.high, highs.low + low + other.low);
    }

    Wide times(Wide other) {
        double product = high * other.high;
        return sum(product, errorOfProduct(high, other.high, product) + high * other.low + low * other.high);
    }

    Wide over(Wide other) {
        double quotient = high / other.high;
        return sum(quotient, plus(other.times(of(-quotient))).high / other.high);
    }

    /** What is left without `part`, which is close to it. */
    double beyond(double part) {
        return high - part + low;
    }

    /** For arguments below 1. */
    Wide exp() {
        Wide series = of(1);
        for (int n = TERMS; n > 0; n--) series = of(1).plus(series.times(this).over(of(n)));
        return series;
    }

    /** For arguments below 2. */
    Wide sin() {
        Wide series = of(1);
        for (int n = TERMS; n > 0; n -= 2) series = of(1).plus(series.times(this).times(this).over(of(-n * (n + 1))));
        return series.times(this);
    }

    /** The logarithm of a fraction between 1/2 and 2, as twice an inverse hyperbolic tangent. */
    static Wide log(int numerator, int denominator) {
        Wide ratio = of(numerator - denominator).over(of(numerator + denominator));
        Wide series = of(0);
        for (int n = 2 * TERMS + 1; n > 0; n -= 2) series = of(2).over(of(n)).plus(series.times(ratio).times(ratio));
        return series.times(ratio);
    }
}
