package jdk.internal.misc;

/** HotSpot's archive of classes, of which there is none. */
public final class CDS {
    private CDS() {}

    public static void initializeFromArchive(Class<?> type) {}

    /** It decides the order of `Set.of` and `Map.of`, which on HotSpot changes from run to run. */
    public static long getRandomSeedForDumping() {
        return 1;
    }
}
