package java.util;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import jdk.internal.wasm.Wasi;
import jdk.internal.wasm.Words;

/** Fills by words, and prefixes without the tasks that the JDK makes even for one processor. */
final class Arrays_Patch {
    static native void rangeCheck(int length, int from, int to);

    public static void fill(boolean[] items, boolean value) {
        fill(items, 0, items.length, value);
    }

    public static void fill(boolean[] items, int from, int to, boolean value) {
        rangeCheck(items.length, from, to);
        Words.fill(Wasi.elements(items) + from, to - from, value ? 0x0101010101010101L : 0);
    }

    public static void fill(char[] items, char value) {
        fill(items, 0, items.length, value);
    }

    public static void fill(char[] items, int from, int to, char value) {
        rangeCheck(items.length, from, to);
        Words.fill(Wasi.elements(items) + 2 * from, 2 * (to - from), value * 0x0001000100010001L);
    }

    public static void fill(int[] items, int value) {
        fill(items, 0, items.length, value);
    }

    public static void fill(int[] items, int from, int to, int value) {
        rangeCheck(items.length, from, to);
        Words.fill(Wasi.elements(items) + 4 * from, 4 * (to - from), Integer.toUnsignedLong(value) * 0x100000001L);
    }

    public static void fill(long[] items, long value) {
        fill(items, 0, items.length, value);
    }

    public static void fill(long[] items, int from, int to, long value) {
        rangeCheck(items.length, from, to);
        Words.fill(Wasi.elements(items) + 8 * from, 8 * (to - from), value);
    }

    public static void fill(double[] items, double value) {
        fill(items, 0, items.length, value);
    }

    public static void fill(double[] items, int from, int to, double value) {
        rangeCheck(items.length, from, to);
        Words.fill(Wasi.elements(items) + 8 * from, 8 * (to - from), Double.doubleToRawLongBits(value));
    }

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
