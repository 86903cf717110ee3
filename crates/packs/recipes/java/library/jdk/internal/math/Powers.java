package jdk.internal.math;

/**
 * Exponentials and logarithms that are nearly always correctly rounded, as HotSpot's are, so that programs print the
 * same digits. `StrictMath` often differs in the last one, and gets only the extreme arguments.
 */
public final class Powers {
    private static final int STEPS = 128;
    private static final double LARGEST_EXPONENT = 700;
    private static final long HALF_ROOT_OF_TWO = Double.doubleToRawLongBits(0.7071);

    /** Each high part is short, so that its products and sums below are exact. */
    private static final double LOG_2, LOG_2_LOW, STEP, STEP_LOW, LOG10_E, LOG10_E_LOW;
    /** At 2i, two to the power of i / STEPS, and after it that number's relative error. */
    private static final double[] POWERS = new double[2 * STEPS];
    /** At 2i, the two parts of the logarithm of 256 / i. */
    private static final double[] LOGARITHMS = new double[2 * 363];

    /** What rounding took from the last result of `wideLog`. */
    private static double logLow;

    static {
        Wide log2 = Wide.log(2, 1);
        LOG_2 = coarse(log2);
        LOG_2_LOW = log2.beyond(LOG_2);
        STEP = Wide.head(log2.high()) / STEPS;
        STEP_LOW = log2.beyond(STEP * STEPS) / STEPS;
        Wide log10OfE = Wide.of(1).over(log2.times(Wide.of(3)).plus(Wide.log(10, 8)));
        LOG10_E = Wide.head(log10OfE.high());
        LOG10_E_LOW = log10OfE.beyond(LOG10_E);
        for (int i = 0; i < STEPS; i++) {
            Wide power = log2.times(Wide.of((double) i / STEPS)).exp();
            POWERS[2 * i] = power.high();
            POWERS[2 * i + 1] = power.low() / power.high();
        }
        for (int i = 181; 2 * i < LOGARITHMS.length; i++) {
            Wide log = Wide.log(256, i);
            LOGARITHMS[2 * i] = coarse(log);
            LOGARITHMS[2 * i + 1] = log.beyond(coarse(log));
        }
    }

    private Powers() {}

    private static double coarse(Wide value) {
        return Math.rint(value.high() * 0x1p42) / 0x1p42;
    }

    private static boolean isOrdinary(double positive) {
        return positive >= Double.MIN_NORMAL && positive <= Double.MAX_VALUE;
    }

    public static double exp(double x) {
        return Math.abs(x) < LARGEST_EXPONENT ? wideExp(x, 0) : StrictMath.exp(x);
    }

    public static double log(double x) {
        return isOrdinary(x) ? wideLog(x) : StrictMath.log(x);
    }

    public static double log10(double x) {
        if (!isOrdinary(x)) return StrictMath.log10(x);
        double log = wideLog(x);
        double head = Wide.head(log);
        return head * LOG10_E + ((log - head + logLow) * LOG10_E + log * LOG10_E_LOW);
    }

    public static double pow(double x, double y) {
        if (x >= 1 && x == (int) x && y >= 0 && y == ((int) y & 63)) return wholePow((int) x, (int) y);
        return generalPow(x, y);
    }

    /** Such a power may lie exactly between two doubles, as 10^23 does, and only whole numbers show which is even. */
    private static double wholePow(int base, int exponent) {
        int twos = Integer.numberOfTrailingZeros(base);
        long exact = 1;
        double estimate = 1;
        for (int bit = Integer.highestOneBit(exponent); bit != 0; bit >>= 1) {
            int factor = (exponent & bit) == 0 ? 1 : base >> twos;
            exact *= exact * factor;
            estimate *= estimate * factor;
        }
        return estimate < 0x1p62 ? Math.scalb((double) exact, twos * exponent) : generalPow(base, exponent);
    }

    private static double generalPow(double x, double y) {
        if (!isOrdinary(Math.abs(x)) || x < 0 && Math.rint(y) != y) return StrictMath.pow(x, y);
        double log = wideLog(Math.abs(x));
        if (!(Math.abs(y * log) < LARGEST_EXPONENT)) return StrictMath.pow(x, y);
        double logHead = Wide.head(log);
        double yHead = Wide.head(y);
        double size = wideExp(yHead * logHead, (y - yHead) * logHead + y * (log - logHead + logLow));
        return x < 0 && Math.rint(y / 2) != y / 2 ? -size : size;
    }

    /** Takes whole steps from the table, and the small rest from a series. */
    private static double wideExp(double x, double low) {
        double steps = Math.rint((x + low) * (1 / STEP));
        double r = x - steps * STEP + (low - steps * STEP_LOW);
        double square = r * r;
        double series = square * (1. / 2 + r * (1. / 6) + square * (1. / 24 + r * (1. / 120) + square * (1. / 720)));
        int whole = (int) steps;
        int at = 2 * (whole & STEPS - 1);
        double scale = Double.longBitsToDouble((long) Math.floorDiv(whole, STEPS) + 1023 << 52);
        return (POWERS[at] + POWERS[at] * (r + (POWERS[at + 1] + series))) * scale;
    }

    /** A power of two and a factor from the table bring x to 1 + r, without rounding. */
    private static double wideLog(double x) {
        long bits = Double.doubleToRawLongBits(x);
        long exponent = bits - HALF_ROOT_OF_TWO >> 52;
        double scaled = Double.longBitsToDouble(bits - (exponent << 52));
        double index = Math.rint(256 / scaled);
        double factor = index * (1. / 256);
        double r = Wide.head(scaled) * factor - 1 + (scaled - Wide.head(scaled)) * factor;
        int at = 2 * (int) index;

        double head = Wide.head(r);
        double square = r * r;
        double base = exponent * LOG_2 + LOGARITHMS[at];
        double linear = base + r;
        double quadratic = -.5 * head * head;
        double high = linear + quadratic;
        double series = 1. / 3 - r * (1. / 4) + square * (1. / 5 - r * (1. / 6) + square * (1. / 7 - r * (1. / 8)));
        double low = exponent * LOG_2_LOW + LOGARITHMS[at + 1] + (base - linear + r) + (linear - high + quadratic)
                - .5 * (r - head) * (r + head) + square * r * series;
        logLow = high - (high + low) + low;
        return high + low;
    }
}
