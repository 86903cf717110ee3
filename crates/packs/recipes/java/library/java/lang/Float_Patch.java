package java.lang;

import jdk.internal.wasm.Raw;

final class Float_Patch {
    public static int floatToRawIntBits(float value) {
        return Raw.intBits(value);
    }

    public static float intBitsToFloat(int bits) {
        return Raw.floatOf(bits);
    }
}
