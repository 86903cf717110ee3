package java.util.concurrent.atomic;

/** One thread runs at a time, so one sum will do. */
public class LongAdder extends Number {
    private static final long serialVersionUID = 1;

    private long sum;

    public void add(long amount) {
        sum += amount;
    }

    public void increment() {
        sum++;
    }

    public void decrement() {
        sum--;
    }

    public long sum() {
        return sum;
    }

    public void reset() {
        sum = 0;
    }

    public long sumThenReset() {
        long was = sum;
        reset();
        return was;
    }

    @Override
    public int intValue() {
        return (int) sum;
    }

    @Override
    public long longValue() {
        return sum;
    }

    @Override
    public float floatValue() {
        return sum;
    }

    @Override
    public double doubleValue() {
        return sum;
    }

    @Override
    public String toString() {
        return Long.toString(sum);
    }
}
