package java.lang;

import static jdk.internal.wasm.Wasi.elements;

import jdk.internal.wasm.Words;

class StringCoding_Patch {
    public static int countPositives(byte[] bytes, int from, int length) {
        return Words.countAscii(elements(bytes) + from, length);
    }

    public static int implEncodeAsciiArray(char[] from, int fromIndex, byte[] to, int toIndex, int count) {
        return Words.narrow(elements(from) + 2 * fromIndex, elements(to) + toIndex, count, 0x7f);
    }
}
