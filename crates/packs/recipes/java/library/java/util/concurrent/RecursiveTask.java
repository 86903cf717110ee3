package java.util.concurrent;

/** All that `BigInteger` needs for the steps of a large multiplication. Each is done at once. */
public abstract class RecursiveTask<V> {
    private V result;

    protected abstract V compute();

    public final V invoke() {
        return result = compute();
    }

    public final V join() {
        return result;
    }
}
