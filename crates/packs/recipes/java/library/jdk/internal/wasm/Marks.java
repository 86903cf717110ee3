package jdk.internal.wasm;

/** One bit for each 8 bytes of the heap, which is set if they are taken. */
final class Marks {
    /** What one word of marks stands for. */
    private static final int SPAN = 512;

    private Marks() {}

    private static int word(int address) {
        return MemoryMap.marks() + (address >>> 9 << 3);
    }

    /** The bits of its word from this address on. */
    private static long from(int address) {
        return -1L << (address >>> 3);
    }

    static boolean isSet(int address) {
        return (Raw.getLong(word(address)) >>> (address >>> 3) & 1) != 0;
    }

    static void set(int start, int end) {
        int word = word(start), last = word(end);
        long bits = from(start);
        for (; word != last; word += 8, bits = -1) Raw.putLong(word, Raw.getLong(word) | bits);
        Raw.putLong(last, Raw.getLong(last) | bits & ~from(end));
    }

    static void clear(int start, int end) {
        Raw.fill(word(start), 0, word(end) - word(start));
    }

    /** The first address from `start` that is taken, or that is free, or else `end`. */
    static int next(int start, int end, boolean taken) {
        long flip = taken ? 0 : -1, bits = (Raw.getLong(word(start)) ^ flip) & from(start);
        int base = start & -SPAN;
        while (bits == 0) {
            base += SPAN;
            if (base >= end) return end;
            bits = Raw.getLong(word(base)) ^ flip;
        }
        return Math.min(end, base + 8 * (int) Raw.longTrailingZeros(bits));
    }
}
