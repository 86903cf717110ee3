package java.util.concurrent;

import java.util.Random;
import jdk.internal.wasm.Seeds;

/** Threads run one at a time, so they share one state, which the JDK keeps in each `Thread`. */
class ThreadLocalRandom_Patch extends Random {
    private static final long serialVersionUID = 1;
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private static final ThreadLocalRandom instance = (ThreadLocalRandom) (Object) new ThreadLocalRandom_Patch();
    private static long state;
    private static int secondary = 1;

    public static ThreadLocalRandom current() {
        return instance;
    }

    final long nextSeed() {
        if (state == 0) state = Seeds.next();
        return state += GOLDEN_GAMMA;
    }

    static void localInit() {}

    /** A probe spreads threads that contend, which none do. */
    static int getProbe() {
        return 1;
    }

    static int advanceProbe(int probe) {
        return probe;
    }

    /** Skip lists choose their levels by this, which need not differ between runs. */
    static int nextSecondarySeed() {
        return secondary = Integer.rotateLeft(secondary * 0x9e3779b9 + 1, 15);
    }
}
