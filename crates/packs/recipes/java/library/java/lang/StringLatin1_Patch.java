package java.lang;

import static jdk.internal.wasm.Wasi.elements;

import jdk.internal.wasm.Words;

final class StringLatin1_Patch {
    public static boolean equals(byte[] text, byte[] other) {
        int length = text.length;
        return length == other.length && Words.mismatch(elements(text), elements(other), length) == length;
    }

    public static int compareTo(byte[] text, byte[] other, int length, int otherLength) {
        int shared = Math.min(length, otherLength);
        int at = Words.mismatch(elements(text), elements(other), shared);
        return at == shared ? length - otherLength : (text[at] & 0xff) - (other[at] & 0xff);
    }

    public static int hashCode(byte[] text) {
        return Words.hash(elements(text), text.length);
    }

    private static int indexOfChar(byte[] text, int letter, int from, int to) {
        int at = from + Words.find(elements(text) + from, to - from, letter);
        return at < to ? at : -1;
    }

    public static int indexOf(byte[] text, int length, byte[] part, int partLength, int from) {
        int end = length - partLength + 1;
        for (int at = from; at < end; at++) {
            if (text[at] != part[0] && (at = indexOfChar(text, part[0], at, end)) < 0) break;
            if (Words.mismatch(elements(text) + at, elements(part), partLength) == partLength) return at;
        }
        return -1;
    }

    public static void inflate(byte[] from, int fromIndex, char[] to, int toIndex, int count) {
        Words.widen(elements(from) + fromIndex, elements(to) + 2 * toIndex, count);
    }
}
