package java.lang;

import jdk.internal.wasm.Raw;

final class Double_Patch {
    public static long doubleToRawLongBits(double value) {
        return Raw.longBits(value);
    }

    public static double longBitsToDouble(long bits) {
        return Raw.doubleOf(bits);
    }
}
