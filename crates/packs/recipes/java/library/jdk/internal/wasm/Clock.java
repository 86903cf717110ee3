package jdk.internal.wasm;

/** The judge's clock, which follows the fuel. */
public final class Clock {
    public static final int REAL_TIME = 0, MONOTONIC = 1;

    private Clock() {}

    public static long nanos(int clock) {
        long[] result = new long[1];
        Wasi.clock_time_get(clock, 1, Wasi.elements(result));
        return result[0];
    }

    public static void sleep(long nanos) {
        // A subscription to a clock takes six words, its event four, and the count of events one.
        long[] words = {0, 0, MONOTONIC, nanos, 0, 0, 0, 0, 0, 0, 0};
        int address = Wasi.elements(words);
        Wasi.poll_oneoff(address, address + 6 * Long.BYTES, 1, address + 10 * Long.BYTES);
    }
}
