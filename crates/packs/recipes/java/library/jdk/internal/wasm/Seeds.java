package jdk.internal.wasm;

/** Seeds for generators. The JDK makes its own in static initialisers, so every run would get the snapshot's. */
public final class Seeds {
    private static final long[] SEED = new long[1];

    private Seeds() {}

    public static long next() {
        Wasi.random_get(Wasi.elements(SEED), Long.BYTES);
        return SEED[0];
    }
}
