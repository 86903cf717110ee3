package java.lang;

import jdk.internal.wasm.Raw;

final class Integer_Patch {
    public static int numberOfLeadingZeros(int value) {
        return Raw.intLeadingZeros(value);
    }

    public static int numberOfTrailingZeros(int value) {
        return Raw.intTrailingZeros(value);
    }

    public static int bitCount(int value) {
        return Raw.intOnes(value);
    }

    public static int compare(int x, int y) {
        return (x > y ? 1 : 0) - (x < y ? 1 : 0);
    }
}
