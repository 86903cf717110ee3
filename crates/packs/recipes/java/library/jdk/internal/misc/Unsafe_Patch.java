package jdk.internal.misc;

import jdk.internal.wasm.Clock;
import jdk.internal.wasm.Raw;
import jdk.internal.wasm.Threads;
import jdk.internal.wasm.Types;

/** Only one thread runs at a time, so every access is a plain one. */
final class Unsafe_Patch {
    private static void registerNatives() {}

    private static int at(Object object, long offset) {
        return Raw.address(object) + (int) offset;
    }

    /** The compiler puts a field's offset in place of its name. */
    public long objectFieldOffset(Class<?> type, int offset) {
        return offset;
    }

    private int arrayBaseOffset0(Class<?> array) {
        return Raw.ELEMENTS;
    }

    private int arrayIndexScale0(Class<?> array) {
        return array.size;
    }

    private void ensureClassInitialized0(Class<?> type) {
        Types.initializeSlowly(type);
    }

    public void fullFence() {}

    public void park(boolean isAbsolute, long time) {
        if (!isAbsolute) Threads.await(time);
        else Threads.await(Math.max(1, time * 1_000_000 - Clock.nanos(Clock.REAL_TIME)));
    }

    public void unpark(Object thread) {}

    public void copyMemory(Object from, long fromOffset, Object to, long toOffset, long bytes) {
        Raw.copy(at(to, toOffset), at(from, fromOffset), (int) bytes);
    }

    public void copySwapMemory(Object from, long fromOffset, Object to, long toOffset, long bytes, long size) {
        for (long i = 0; i < bytes; i++) putByte(to, toOffset + i, getByte(from, fromOffset + (i ^ size - 1)));
    }

    public boolean getBoolean(Object o, long offset) { return Raw.getBoolean(at(o, offset)); }
    public void putBoolean(Object o, long offset, boolean x) { Raw.putBoolean(at(o, offset), x); }
    public byte getByte(Object o, long offset) { return Raw.getByte(at(o, offset)); }
    public void putByte(Object o, long offset, byte x) { Raw.putByte(at(o, offset), x); }
    public char getChar(Object o, long offset) { return Raw.getChar(at(o, offset)); }
    public void putChar(Object o, long offset, char x) { Raw.putChar(at(o, offset), x); }
    public short getShort(Object o, long offset) { return Raw.getShort(at(o, offset)); }
    public void putShort(Object o, long offset, short x) { Raw.putShort(at(o, offset), x); }
    public int getInt(Object o, long offset) { return Raw.getInt(at(o, offset)); }
    public void putInt(Object o, long offset, int x) { Raw.putInt(at(o, offset), x); }
    public long getLong(Object o, long offset) { return Raw.getLong(at(o, offset)); }
    public void putLong(Object o, long offset, long x) { Raw.putLong(at(o, offset), x); }
    public float getFloat(Object o, long offset) { return Raw.getFloat(at(o, offset)); }
    public void putFloat(Object o, long offset, float x) { Raw.putFloat(at(o, offset), x); }
    public double getDouble(Object o, long offset) { return Raw.getDouble(at(o, offset)); }
    public void putDouble(Object o, long offset, double x) { Raw.putDouble(at(o, offset), x); }
    public Object getReference(Object o, long offset) { return Raw.getReference(at(o, offset)); }
    public void putReference(Object o, long offset, Object x) { Raw.putReference(at(o, offset), x); }

    public boolean getBooleanVolatile(Object o, long offset) { return getBoolean(o, offset); }
    public void putBooleanVolatile(Object o, long offset, boolean x) { putBoolean(o, offset, x); }
    public int getIntVolatile(Object o, long offset) { return getInt(o, offset); }
    public void putIntVolatile(Object o, long offset, int x) { putInt(o, offset, x); }
    public long getLongVolatile(Object o, long offset) { return getLong(o, offset); }
    public void putLongVolatile(Object o, long offset, long x) { putLong(o, offset, x); }
    public Object getReferenceVolatile(Object o, long offset) { return getReference(o, offset); }
    public void putReferenceVolatile(Object o, long offset, Object x) { putReference(o, offset, x); }

    public char getCharUnaligned(Object o, long offset) { return getChar(o, offset); }
    public void putCharUnaligned(Object o, long offset, char x) { putChar(o, offset, x); }
    public short getShortUnaligned(Object o, long offset) { return getShort(o, offset); }
    public void putShortUnaligned(Object o, long offset, short x) { putShort(o, offset, x); }
    public int getIntUnaligned(Object o, long offset) { return getInt(o, offset); }
    public void putIntUnaligned(Object o, long offset, int x) { putInt(o, offset, x); }
    public long getLongUnaligned(Object o, long offset) { return getLong(o, offset); }
    public void putLongUnaligned(Object o, long offset, long x) { putLong(o, offset, x); }

    public boolean compareAndSetInt(Object o, long offset, int expected, int x) {
        return compareAndExchangeInt(o, offset, expected, x) == expected;
    }

    public int compareAndExchangeInt(Object o, long offset, int expected, int x) {
        int found = getInt(o, offset);
        if (found == expected) putInt(o, offset, x);
        return found;
    }

    public boolean compareAndSetLong(Object o, long offset, long expected, long x) {
        return compareAndExchangeLong(o, offset, expected, x) == expected;
    }

    public long compareAndExchangeLong(Object o, long offset, long expected, long x) {
        long found = getLong(o, offset);
        if (found == expected) putLong(o, offset, x);
        return found;
    }

    public boolean compareAndSetReference(Object o, long offset, Object expected, Object x) {
        return compareAndExchangeReference(o, offset, expected, x) == expected;
    }

    public Object compareAndExchangeReference(Object o, long offset, Object expected, Object x) {
        Object found = getReference(o, offset);
        if (found == expected) putReference(o, offset, x);
        return found;
    }
}
