package java.util.concurrent;

/** With one processor, the library's parallel methods take their sequential paths. */
public final class ForkJoinPool {
    private ForkJoinPool() {}

    public static int getCommonPoolParallelism() {
        return 1;
    }
}
