package java.util.concurrent;

import java.util.Objects;

/** Threads take turns, so the size of a pool decides only what its threads are called. */
public class Executors {
    private static int poolCount;

    private Executors() {}

    public static ExecutorService newFixedThreadPool(int size) {
        if (size <= 0) throw new IllegalArgumentException();
        return new TurnTakingExecutor(new NamingFactory(size));
    }

    public static ExecutorService newFixedThreadPool(int size, ThreadFactory factory) {
        if (size <= 0) throw new IllegalArgumentException();
        return new TurnTakingExecutor(Objects.requireNonNull(factory));
    }

    public static ExecutorService newSingleThreadExecutor() {
        return newFixedThreadPool(1);
    }

    public static ExecutorService newCachedThreadPool() {
        return newFixedThreadPool(Integer.MAX_VALUE);
    }

    public static ExecutorService newWorkStealingPool() {
        return newCachedThreadPool();
    }

    public static ExecutorService newVirtualThreadPerTaskExecutor() {
        return newCachedThreadPool();
    }

    public static ThreadFactory defaultThreadFactory() {
        return new NamingFactory(Integer.MAX_VALUE);
    }

    public static <T> Callable<T> callable(Runnable task, T result) {
        Objects.requireNonNull(task);
        return () -> {
            task.run();
            return result;
        };
    }

    public static Callable<Object> callable(Runnable task) {
        return callable(task, null);
    }

    private static final class NamingFactory implements ThreadFactory {
        private final int pool = ++poolCount;
        private final int size;
        private int count;

        NamingFactory(int size) {
            this.size = size;
        }

        @Override
        public Thread newThread(Runnable task) {
            return new Thread(task, "pool-" + pool + "-thread-" + (count++ % size + 1));
        }
    }
}
