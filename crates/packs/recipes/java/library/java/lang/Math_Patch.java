package java.lang;

import jdk.internal.math.Powers;
import jdk.internal.math.Sines;
import jdk.internal.wasm.Raw;

final class Math_Patch {
    /** Made at its first use, since one in the snapshot would give every run the same numbers. */
    private static java.util.Random generator;

    public static double random() {
        if (generator == null) generator = new java.util.Random();
        return generator.nextDouble();
    }

    public static double exp(double a) {
        return Powers.exp(a);
    }

    public static double log(double a) {
        return Powers.log(a);
    }

    public static double log10(double a) {
        return Powers.log10(a);
    }

    public static double sin(double a) {
        return Sines.sin(a);
    }

    public static double cos(double a) {
        return Sines.cos(a);
    }

    public static double tan(double a) {
        return Sines.tan(a);
    }

    /** A square is by far the commonest, and is inlined. */
    public static double pow(double a, double b) {
        return b == 2 ? a * a : Powers.pow(a, b);
    }

    public static int min(int a, int b) {
        return Raw.select(a, b, a <= b);
    }

    public static int max(int a, int b) {
        return Raw.select(a, b, a >= b);
    }

    public static long min(long a, long b) {
        return Raw.select(a, b, a <= b);
    }

    public static long max(long a, long b) {
        return Raw.select(a, b, a >= b);
    }

    public static double min(double a, double b) {
        return Raw.min(a, b);
    }

    public static double max(double a, double b) {
        return Raw.max(a, b);
    }

    public static int abs(int a) {
        return Raw.select(-a, a, a < 0);
    }

    public static long abs(long a) {
        return Raw.select(-a, a, a < 0);
    }

    public static double abs(double a) {
        return Raw.abs(a);
    }
}
