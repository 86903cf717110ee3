package java.lang;

import jdk.internal.wasm.Raw;

final class Long_Patch {
    public static int numberOfLeadingZeros(long value) {
        return (int) Raw.longLeadingZeros(value);
    }

    public static int numberOfTrailingZeros(long value) {
        return (int) Raw.longTrailingZeros(value);
    }

    public static int bitCount(long value) {
        return (int) Raw.longOnes(value);
    }
}
