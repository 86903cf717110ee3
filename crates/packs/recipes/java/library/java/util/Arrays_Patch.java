package java.util;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The JDK makes tasks for prefixes even with one processor. */
final class Arrays_Patch {
    static native void rangeCheck(int length, int from, int to);

    public static <T> void parallelPrefix(T[] items, BinaryOperator<T> operator) {
        parallelPrefix(items, 0, items.length, operator);
    }

    public static <T> void parallelPrefix(T[] items, int from, int to, BinaryOperator<T> operator) {
        rangeCheck(items.length, from, to);
        for (int at = from + 1; at < to; at++) items[at] = operator.apply(items[at - 1], items[at]);
    }

    public static void parallelPrefix(int[] items, IntBinaryOperator operator) {
        parallelPrefix(items, 0, items.length, operator);
    }

    public static void parallelPrefix(int[] items, int from, int to, IntBinaryOperator operator) {
        rangeCheck(items.length, from, to);
        for (int at = from + 1; at < to; at++) items[at] = operator.applyAsInt(items[at - 1], items[at]);
    }

    public static void parallelPrefix(long[] items, LongBinaryOperator operator) {
        parallelPrefix(items, 0, items.length, operator);
    }

    public static void parallelPrefix(long[] items, int from, int to, LongBinaryOperator operator) {
        rangeCheck(items.length, from, to);
        for (int at = from + 1; at < to; at++) items[at] = operator.applyAsLong(items[at - 1], items[at]);
    }

    public static void parallelPrefix(double[] items, DoubleBinaryOperator operator) {
        parallelPrefix(items, 0, items.length, operator);
    }

    public static void parallelPrefix(double[] items, int from, int to, DoubleBinaryOperator operator) {
        rangeCheck(items.length, from, to);
        for (int at = from + 1; at < to; at++) items[at] = operator.applyAsDouble(items[at - 1], items[at]);
    }
}
