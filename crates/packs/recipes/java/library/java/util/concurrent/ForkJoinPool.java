package java.util.concurrent;

/** With one processor, the library's parallel methods take their sequential paths. */
public final class ForkJoinPool {
    private ForkJoinPool() {}

    public static int getCommonPoolParallelism() {
        return 1;
    }

    /** A lock's condition waits through this. */
    public static void managedBlock(ManagedBlocker blocker) throws InterruptedException {
        while (!blocker.isReleasable() && !blocker.block()) {}
    }

    public interface ManagedBlocker {
        boolean block() throws InterruptedException;

        boolean isReleasable();
    }
}
