package sun.util.calendar;

/** The CRC-32 of a zone's transitions, by which zones are compared. The JDK's is native code. */
final class ZoneInfoFile$Checksum {
    private static final int POLYNOMIAL = 0xedb88320;

    private int remainder = -1;

    void update(int value) {
        remainder ^= Integer.reverseBytes(value);
        for (int bit = 0; bit < Integer.SIZE; bit++) remainder = remainder >>> 1 ^ POLYNOMIAL * (remainder & 1);
    }

    void update(long value) {
        update((int) (value >> 32));
        update((int) value);
    }

    long getValue() {
        return Integer.toUnsignedLong(~remainder);
    }
}
