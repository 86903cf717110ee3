package java.lang;

import static jdk.internal.wasm.Wasi.elements;

import jdk.internal.wasm.Words;

final class StringUTF16_Patch {
    private static boolean isBigEndian() {
        return false;
    }

    public static int compress(char[] from, int fromIndex, byte[] to, int toIndex, int count) {
        return Words.narrow(elements(from) + 2 * fromIndex, elements(to) + toIndex, count, 0xff);
    }
}
