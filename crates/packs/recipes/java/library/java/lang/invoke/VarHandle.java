package java.lang.invoke;

/** The handle of a field. The compiler calls an overload of its patch, in place of each method that takes any types. */
public final class VarHandle {
    private final int offset;

    VarHandle(int offset) {
        this.offset = offset;
    }

    public static void acquireFence() {}

    public static void releaseFence() {}

    public static void fullFence() {}
}
