package jdk.internal.math;

/** Sines, cosines and tangents that are nearly always correctly rounded, for the same reason as in `Powers`. */
public final class Sines {
    private static final int QUARTER = 64;
    private static final int TURN = 4 * QUARTER;
    /** Up to here, a count of steps times one of the first three parts of a step is exact. */
    private static final double LARGEST = 1e6;
    private static final double SMALLEST = 0x1p-27;
    private static final double STEP_1 = 0x1.921fb5p-6, STEP_2 = 0x1.110b46p-32;
    private static final double STEP_3 = 0x1.1a6263p-60, STEP_4 = 0x1.8a2e03707344ap-87;

    /** At 2i, the head of the sine of i steps, and after it the rest. */
    private static final double[] SINES = new double[2 * TURN];

    /** What rounding took from the last result of `wideSin`. */
    private static double sinLow;

    static {
        for (int i = 0; i < TURN; i++) {
            int mirrored = QUARTER - Math.abs(i % (2 * QUARTER) - QUARTER);
            Wide sine = Wide.PI.times(Wide.of((i < TURN / 2 ? 2. : -2.) * mirrored / TURN)).sin();
            SINES[2 * i] = Wide.head(sine.high());
            SINES[2 * i + 1] = sine.beyond(SINES[2 * i]);
        }
    }

    private Sines() {}

    private static boolean isOrdinary(double x) {
        return Math.abs(x) > SMALLEST && Math.abs(x) < LARGEST;
    }

    public static double sin(double x) {
        return isOrdinary(x) ? wideSin(x, 0) : StrictMath.sin(x);
    }

    public static double cos(double x) {
        return isOrdinary(x) ? wideSin(x, QUARTER) : StrictMath.cos(x);
    }

    public static double tan(double x) {
        if (!isOrdinary(x)) return StrictMath.tan(x);
        double sin = wideSin(x, 0);
        double low = sinLow;
        double cos = wideSin(x, QUARTER);
        double quotient = sin / cos;
        double product = quotient * cos;
        return quotient + (sin - product - Wide.errorOfProduct(quotient, cos, product) + low - quotient * sinLow) / cos;
    }

    /** The sine of x and so many more steps, by the formula for a sum of angles: whole steps, and a small rest r. */
    private static double wideSin(double x, int moreSteps) {
        double steps = Math.rint(x * (TURN / (2 * Math.PI)));
        double first = x - steps * STEP_1;
        double second = first - steps * STEP_2;
        double third = second - steps * STEP_3;
        double lost = Wide.errorOfSum(first, -steps * STEP_2, second) + Wide.errorOfSum(second, -steps * STEP_3, third)
                - steps * STEP_4;
        double r = third + lost;
        double head = Wide.head(r);

        int sin = 2 * ((int) steps + moreSteps & TURN - 1);
        int cos = sin + 2 * QUARTER & 2 * TURN - 1;
        double square = r * r;
        double cosLessOne = square * (-1. / 2 + square * (1. / 24 + square * (-1. / 720 + square * (1. / 40320))));
        double sinLessR = r * square * (-1. / 6 + square * (1. / 120 + square * (-1. / 5040)));
        double linear = SINES[cos] * head;
        double high = SINES[sin] + linear;
        double low = SINES[sin] - high + linear + SINES[sin + 1]
                + SINES[cos] * (third - head + lost) + SINES[cos + 1] * r
                + (SINES[cos] + SINES[cos + 1]) * sinLessR + (SINES[sin] + SINES[sin + 1]) * cosLessOne;
        sinLow = high - (high + low) + low;
        return high + low;
    }
}
