package wasmjudge.testing;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Reads the arguments of a call. Each number is eight bytes, lowest first, and a size comes before what it counts. */
public final class CallInput {
    private final byte[] bytes;
    private int position;

    public CallInput() throws IOException {
        try (FileInputStream file = new FileInputStream(Driver.FOLDER + "arguments")) {
            bytes = file.readAllBytes();
        }
    }

    public long nextLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            value |= (bytes[position++] & 0xffL) << shift;
        }
        return value;
    }

    public int nextInt() {
        return (int) nextLong();
    }

    public double nextDouble() {
        return Double.longBitsToDouble(nextLong());
    }

    public boolean nextBoolean() {
        return nextLong() != 0;
    }

    public String nextString() {
        int size = nextInt();
        position += size;
        return new String(bytes, position - size, size, StandardCharsets.UTF_8);
    }

    public int[] nextInts() {
        int[] values = new int[nextInt()];
        for (int index = 0; index < values.length; index++) {
            values[index] = nextInt();
        }
        return values;
    }

    public long[] nextLongs() {
        long[] values = new long[nextInt()];
        for (int index = 0; index < values.length; index++) {
            values[index] = nextLong();
        }
        return values;
    }

    public double[] nextDoubles() {
        double[] values = new double[nextInt()];
        for (int index = 0; index < values.length; index++) {
            values[index] = nextDouble();
        }
        return values;
    }

    public boolean[] nextBooleans() {
        boolean[] values = new boolean[nextInt()];
        for (int index = 0; index < values.length; index++) {
            values[index] = nextBoolean();
        }
        return values;
    }

    public <T> T[] nextArray(IntFunction<T[]> create, Supplier<T> item) {
        T[] items = create.apply(nextInt());
        for (int index = 0; index < items.length; index++) {
            items[index] = item.get();
        }
        return items;
    }

    public <T, C extends Collection<T>> C nextCollection(C items, Supplier<T> item) {
        for (int left = nextInt(); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }

    public <T, M extends Map<String, T>> M nextMap(M entries, Supplier<T> value) {
        for (int left = nextInt(); left > 0; left--) {
            entries.put(nextString(), value.get());
        }
        return entries;
    }

    public <T> T nextOrNull(Supplier<T> present) {
        return nextBoolean() ? present.get() : null;
    }
}
