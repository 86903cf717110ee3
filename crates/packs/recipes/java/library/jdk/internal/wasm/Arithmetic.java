package jdk.internal.wasm;

/** What WebAssembly has no instruction for. */
public final class Arithmetic {
    private static final int FRACTION_BITS = 52;
    /** A remainder has 53 bits, so it can move up this far within a long. */
    private static final int LONGEST_STEP = 10;

    private Arithmetic() {}

    /** The exact remainder, by long division of the significands. */
    public static double remainder(double dividend, double divisor) {
        double a = Math.abs(dividend), b = Math.abs(divisor);
        if (!(a < Double.POSITIVE_INFINITY && b > 0)) return Double.NaN;
        if (a < b) return dividend;
        long modulus = significand(b), rest = significand(a) % modulus;
        for (int shift = exponent(a) - exponent(b); shift > 0; shift -= LONGEST_STEP) {
            rest = (rest << Math.min(shift, LONGEST_STEP)) % modulus;
        }
        return Math.copySign(rest * Math.ulp(b), dividend);
    }

    private static int exponent(double value) {
        return Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
    }

    private static long significand(double value) {
        long fraction = Raw.longBits(value) & (1L << FRACTION_BITS) - 1;
        return value < Double.MIN_NORMAL ? fraction : fraction | 1L << FRACTION_BITS;
    }
}
