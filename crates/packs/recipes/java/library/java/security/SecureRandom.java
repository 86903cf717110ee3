package java.security;

import java.util.Random;
import jdk.internal.wasm.Wasi;

/** Draws from the judge's random bytes, which each run's seed decides. There are no providers or named algorithms. */
public class SecureRandom extends Random {
    private static final long serialVersionUID = 1;

    public SecureRandom() {
        super(0);
    }

    public SecureRandom(byte[] seed) {
        this();
    }

    public static SecureRandom getInstanceStrong() throws NoSuchAlgorithmException {
        return new SecureRandom();
    }

    public static byte[] getSeed(int count) {
        return new SecureRandom().generateSeed(count);
    }

    /** As on Linux, a seed does not make the numbers repeat. */
    @Override
    public void setSeed(long seed) {}

    public void setSeed(byte[] seed) {}

    public byte[] generateSeed(int count) {
        if (count < 0) throw new IllegalArgumentException("numBytes cannot be negative");
        byte[] seed = new byte[count];
        nextBytes(seed);
        return seed;
    }

    @Override
    public void nextBytes(byte[] bytes) {
        int length = bytes.length;
        Wasi.random_get(Wasi.elements(bytes), length);
    }

    @Override
    protected final int next(int bits) {
        int[] word = new int[1];
        Wasi.random_get(Wasi.elements(word), Integer.BYTES);
        return bits == 0 ? 0 : word[0] >>> -bits;
    }
}
