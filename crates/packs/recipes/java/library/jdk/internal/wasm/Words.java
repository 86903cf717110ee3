package jdk.internal.wasm;

/**
 * Loops over the elements of arrays that take eight bytes at a time, where HotSpot has code of its own. Callers check
 * the bounds. A last, partial word is read backwards from the end, where at least an array's header lies.
 */
public final class Words {
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x80 * EACH_BYTE;
    private static final long EACH_CHAR = 0x0001000100010001L;
    /** The engine's own fill is a call, which pays from about this length. */
    private static final int LONG_FILL = 128;

    private Words() {}

    /** The last one to eight bytes before `end`, with zeros above them. */
    private static long tail(int end, int count) {
        return Raw.getLong(end - 8) >>> 64 - 8 * count;
    }

    private static int firstByte(long bits) {
        return (int) Raw.longTrailingZeros(bits) >> 3;
    }

    /** The offset of the first byte that differs, or `length`. */
    public static int mismatch(int first, int second, int length) {
        int at = 0;
        for (; at + 8 < length; at += 8) {
            long difference = Raw.getLong(first + at) ^ Raw.getLong(second + at);
            if (difference != 0) return at + firstByte(difference);
        }
        long difference = tail(first + length, length - at) ^ tail(second + length, length - at);
        return Math.min(at + firstByte(difference), length);
    }

    /** The offset of the first such byte, or `length`. */
    public static int find(int address, int length, int value) {
        long pattern = (value & 0xff) * EACH_BYTE;
        int at = 0;
        for (; at + 8 < length; at += 8) {
            long zeros = lowestZero(Raw.getLong(address + at) ^ pattern);
            if (zeros != 0) return at + firstByte(zeros);
        }
        return Math.min(at + firstByte(lowestZero(tail(address + length, length - at) ^ pattern)), length);
    }

    /** Marks the lowest byte that is zero, and perhaps some above it. */
    private static long lowestZero(long word) {
        return word - EACH_BYTE & ~word & HIGH_BITS;
    }

    /** How many bytes are ASCII, from the start. */
    public static int countAscii(int address, int length) {
        int at = 0;
        for (; at + 8 < length; at += 8) {
            long high = Raw.getLong(address + at) & HIGH_BITS;
            if (high != 0) return at + firstByte(high);
        }
        return Math.min(at + firstByte(tail(address + length, length - at) & HIGH_BITS), length);
    }

    /** The hash of a string with these Latin-1 characters. */
    public static int hash(int address, int length) {
        int hash = 0;
        int end = address + length;
        for (; address + 4 <= end; address += 4) {
            int four = Raw.getInt(address);
            int pairs = (four & 0xff00ff) * 31 + (four >>> 8 & 0xff00ff);
            hash = hash * (31 * 31 * 31 * 31) + (pairs & 0xffff) * (31 * 31) + (pairs >>> 16);
        }
        for (; address < end; address++) hash = hash * 31 + (Raw.getByte(address) & 0xff);
        return hash;
    }

    /** Copies bytes to chars. */
    public static void widen(int from, int to, int count) {
        int at = 0;
        for (; at + 4 <= count; at += 4) {
            long four = Raw.getInt(from + at) & 0xffffffffL;
            four = (four | four << 16) & 0x0000ffff0000ffffL;
            Raw.putLong(to + 2 * at, (four | four << 8) & 0xff * EACH_CHAR);
        }
        for (; at < count; at++) Raw.putChar(to + 2 * at, (char) (Raw.getByte(from + at) & 0xff));
    }

    /** Copies chars to bytes as long as they are at most `largest`, which is 0x7f or 0xff. Returns how many. */
    public static int narrow(int from, int to, int count, int largest) {
        long tooLarge = ~(largest * EACH_CHAR);
        int at = 0;
        for (long four; at + 4 <= count && ((four = Raw.getLong(from + 2 * at)) & tooLarge) == 0; at += 4) {
            four = (four | four >>> 8) & 0x0000ffff0000ffffL;
            Raw.putInt(to + at, (int) (four | four >>> 16));
        }
        for (char one; at < count && (one = Raw.getChar(from + 2 * at)) <= largest; at++) {
            Raw.putByte(to + at, (byte) one);
        }
        return at;
    }

    /** Repeats an element, which `pattern` holds as many times as fit. */
    public static void fill(int address, int length, long pattern) {
        int end = address + length;
        if (length < 8) {
            for (; address < end; address++, pattern >>= 8) Raw.putByte(address, (byte) pattern);
        } else if (length >= LONG_FILL && pattern == (pattern & 0xff) * EACH_BYTE) {
            Raw.fill(address, (int) pattern, length);
        } else {
            for (; address + 32 <= end; address += 32) {
                Raw.putLong(address, pattern);
                Raw.putLong(address + 8, pattern);
                Raw.putLong(address + 16, pattern);
                Raw.putLong(address + 24, pattern);
            }
            for (; address + 8 < end; address += 8) Raw.putLong(address, pattern);
            Raw.putLong(end - 8, pattern);
        }
    }
}
