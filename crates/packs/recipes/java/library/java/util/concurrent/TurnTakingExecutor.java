package java.util.concurrent;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jdk.internal.wasm.Threads;

/** Starts a thread for each task. The JDK's workers wait for more work, which would keep all others from their turn. */
final class TurnTakingExecutor extends AbstractExecutorService {
    private final ThreadFactory factory;
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
    private int running;
    private boolean isShutdown;

    TurnTakingExecutor(ThreadFactory factory) {
        this.factory = factory;
    }

    @Override
    public void execute(Runnable task) {
        Objects.requireNonNull(task);
        if (isShutdown) throw new RejectedExecutionException("Task " + task + " rejected from " + this);
        waiting.add(task);
        factory.newThread(this::runFirst).start();
    }

    private void runFirst() {
        if (waiting.isEmpty()) return;
        running++;
        try {
            waiting.remove().run();
        } finally {
            running--;
        }
    }

    @Override
    public void shutdown() {
        isShutdown = true;
    }

    @Override
    public List<Runnable> shutdownNow() {
        shutdown();
        List<Runnable> dropped = new ArrayList<>(waiting);
        waiting.clear();
        return dropped;
    }

    @Override
    public boolean isShutdown() {
        return isShutdown;
    }

    /** A program that polls is waiting for the tasks, which therefore get their turn. */
    @Override
    public boolean isTerminated() {
        while (!waiting.isEmpty() && Threads.runNext(true)) {}
        return isShutdown && waiting.isEmpty() && running == 0;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return isTerminated();
    }
}
