package jdk.internal.util;

/** Numbers in arrays of bytes, highest byte first. The JDK's uses variable handles. */
final class ByteArray_Patch {
    static {}

    public static char getChar(byte[] bytes, int at) {
        return (char) getShort(bytes, at);
    }

    public static short getShort(byte[] bytes, int at) {
        return (short) (bytes[at] << 8 | bytes[at + 1] & 0xff);
    }

    public static int getUnsignedShort(byte[] bytes, int at) {
        return getChar(bytes, at);
    }

    public static int getInt(byte[] bytes, int at) {
        return getShort(bytes, at) << 16 | getChar(bytes, at + 2);
    }

    public static long getLong(byte[] bytes, int at) {
        return (long) getInt(bytes, at) << 32 | Integer.toUnsignedLong(getInt(bytes, at + 4));
    }

    public static float getFloat(byte[] bytes, int at) {
        return Float.intBitsToFloat(getInt(bytes, at));
    }

    public static double getDouble(byte[] bytes, int at) {
        return Double.longBitsToDouble(getLong(bytes, at));
    }

    public static void setChar(byte[] bytes, int at, char value) {
        setUnsignedShort(bytes, at, value);
    }

    public static void setShort(byte[] bytes, int at, short value) {
        setUnsignedShort(bytes, at, value);
    }

    public static void setUnsignedShort(byte[] bytes, int at, int value) {
        bytes[at] = (byte) (value >> 8);
        bytes[at + 1] = (byte) value;
    }

    public static void setInt(byte[] bytes, int at, int value) {
        setUnsignedShort(bytes, at, value >> 16);
        setUnsignedShort(bytes, at + 2, value);
    }

    public static void setLong(byte[] bytes, int at, long value) {
        setInt(bytes, at, (int) (value >> 32));
        setInt(bytes, at + 4, (int) value);
    }

    public static void setFloat(byte[] bytes, int at, float value) {
        setInt(bytes, at, Float.floatToIntBits(value));
    }

    public static void setDouble(byte[] bytes, int at, double value) {
        setLong(bytes, at, Double.doubleToLongBits(value));
    }
}
