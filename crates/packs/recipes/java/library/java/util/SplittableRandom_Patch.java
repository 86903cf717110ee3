package java.util;

import jdk.internal.wasm.Seeds;

final class SplittableRandom_Patch {
    /** Only declares the JDK's inner class. */
    private class AbstractSplittableGeneratorProxy {}

    private long seed;
    private long gamma;
    private AbstractSplittableGeneratorProxy proxy;

    static {}

    public SplittableRandom_Patch() {
        seed = Seeds.next();
        gamma = mixGamma(Seeds.next());
        proxy = new AbstractSplittableGeneratorProxy();
    }

    private static native long mixGamma(long bits);
}
