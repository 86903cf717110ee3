package jdk.internal.wasm;

/** Where each region starts, in order. The compiler's `runtime.rs` has the addresses and says what they hold. */
final class MemoryMap {
    static final int PAGE = 1 << 16;

    private MemoryMap() {}

    static native int stack();
    static native int sites();
    static native int programRoots();
    static native int programData();
    static native int marks();
    static native int libraryRoots();
    static native int libraryData();

    /** No object lies below the library, so the marks for those addresses are room for other things. */
    static int searchPositions() {
        return marks();
    }

    static int probe() {
        return marks() + 1024;
    }
}
