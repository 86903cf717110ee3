package java.lang;

import jdk.internal.wasm.Heap;
import jdk.internal.wasm.Raw;
import jdk.internal.wasm.Threads;

/** `getClass`, `notify` and `notifyAll` are final, so their patches carry the suffix that is deleted. */
class Object_Patch {
    public final Class<?> getClass_Patch() {
        return Raw.getClass(Raw.address(this));
    }

    public int hashCode() {
        return System.identityHashCode(this);
    }

    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return Heap.copyOf(this);
    }

    public final void notify_Patch() {}

    public final void notifyAll_Patch() {}

    public final void wait_Patch(long millis) {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        Threads.await(Math.min(millis, Long.MAX_VALUE / 1_000_000) * 1_000_000);
    }
}
