package java.util.random;

import java.util.SplittableRandom;

interface RandomGenerator_Patch {
    /** The JDK finds another algorithm by its name. Without a seed, no program can tell. */
    static RandomGenerator getDefault() {
        return new SplittableRandom();
    }
}
