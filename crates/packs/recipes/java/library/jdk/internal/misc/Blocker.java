package jdk.internal.misc;

/** The JDK marks blocking calls for the sake of virtual threads, of which there are none. */
public class Blocker {
    private Blocker() {}

    public static long begin() {
        return -1;
    }

    public static long begin(boolean blocking) {
        return -1;
    }

    public static void end(long compensation) {}
}
