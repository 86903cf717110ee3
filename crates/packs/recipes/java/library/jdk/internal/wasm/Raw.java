package jdk.internal.wasm;

/** WebAssembly's own instructions. The compiler puts one in place of each call of a native method. */
public final class Raw {
    /** Where an array has its length, and where its elements start. */
    public static final int LENGTH = 4, ELEMENTS = 8;

    private Raw() {}

    public static native int address(Object object);
    public static native Object object(int address);

    public static native boolean getBoolean(int address);
    public static native void putBoolean(int address, boolean value);
    public static native byte getByte(int address);
    public static native void putByte(int address, byte value);
    public static native char getChar(int address);
    public static native void putChar(int address, char value);
    public static native short getShort(int address);
    public static native void putShort(int address, short value);
    public static native int getInt(int address);
    public static native void putInt(int address, int value);
    public static native long getLong(int address);
    public static native void putLong(int address, long value);
    public static native float getFloat(int address);
    public static native void putFloat(int address, float value);
    public static native double getDouble(int address);
    public static native void putDouble(int address, double value);
    public static native Object getReference(int address);
    public static native Class<?> getClass(int address);
    public static native void putReference(int address, Object value);
    public static native void copy(int to, int from, int length);
    public static native void fill(int address, int value, int length);

    /** Source code can name it only through `Void.TYPE`, which is set from this. */
    public static native Class<?> voidClass();

    /** Calls an entry of the module's table of functions. */
    static native void call(int entry);
    static native void call(int entry, Object argument);
    static native Object callForObject(int entry);

    /** The end of the callers' frames on the shadow stack. */
    static native int stackPointer();
    /** Goes to the innermost handler. */
    static native void unwind();
    static native void copySites(int to, int from, int length);
    static native int memoryPages();
    static native int growMemory(int pages);

    public static native int select(int ifTrue, int ifFalse, boolean condition);
    public static native long select(long ifTrue, long ifFalse, boolean condition);
    /** Compares without sign. */
    public static native boolean isBelow(int value, int limit);
    public static native int intBits(float value);
    public static native long longBits(double value);
    public static native float floatOf(int bits);
    public static native double doubleOf(long bits);
    public static native int intLeadingZeros(int value);
    public static native int intTrailingZeros(int value);
    public static native int intOnes(int value);
    public static native long longLeadingZeros(long value);
    public static native long longTrailingZeros(long value);
    public static native long longOnes(long value);
    public static native double sqrt(double value);
    public static native double floor(double value);
    public static native double ceil(double value);
    public static native double nearest(double value);
    public static native double abs(double value);
    public static native double min(double first, double second);
    public static native double max(double first, double second);
}
