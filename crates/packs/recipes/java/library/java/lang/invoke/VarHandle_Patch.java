package java.lang.invoke;

import jdk.internal.wasm.Raw;

/** Two methods `get` differ only in their result, so one carries the suffix that is deleted. */
final class VarHandle_Patch {
    private int offset;

    public int get(Object owner) {
        return Raw.getInt(Raw.address(owner) + offset);
    }

    public void set(Object owner, int value) {
        Raw.putInt(Raw.address(owner) + offset, value);
    }

    public int getAndSet(Object owner, int value) {
        return compareAndExchange(owner, get(owner), value);
    }

    public int compareAndExchange(Object owner, int expected, int value) {
        int found = get(owner);
        if (found == expected) set(owner, value);
        return found;
    }

    public boolean compareAndSet(Object owner, int expected, int value) {
        return compareAndExchange(owner, expected, value) == expected;
    }

    public Object get_Patch(Object owner) {
        return Raw.getReference(Raw.address(owner) + offset);
    }

    public void set(Object owner, Object value) {
        Raw.putReference(Raw.address(owner) + offset, value);
    }

    public Object getAndSet(Object owner, Object value) {
        return compareAndExchange(owner, get_Patch(owner), value);
    }

    public Object compareAndExchange(Object owner, Object expected, Object value) {
        Object found = get_Patch(owner);
        if (found == expected) set(owner, value);
        return found;
    }

    public boolean compareAndSet(Object owner, Object expected, Object value) {
        return compareAndExchange(owner, expected, value) == expected;
    }
}
