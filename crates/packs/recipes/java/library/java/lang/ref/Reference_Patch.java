package java.lang.ref;

/** Soft and weak references are as strong as any other, which the specification allows until memory runs out. */
abstract class Reference_Patch<T> {
    private T referent;

    static {}

    public final boolean refersTo(T object) {
        return referent == object;
    }

    private void clear0() {
        referent = null;
    }
}
