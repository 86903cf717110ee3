package jdk.internal.misc;

/** Without this lock the streams use `synchronized`, which costs nothing. */
final class InternalLock_Patch {
    static {}

    public static InternalLock newLockOrNull() {
        return null;
    }

    public static Object newLockOr(Object object) {
        return object;
    }
}
