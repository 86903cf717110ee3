package jdk.internal.wasm;

import java.util.ArrayDeque;

/** Threads take turns. One that has been started runs to its end when another waits, sleeps or ends. */
public final class Threads {
    private static final ArrayDeque<Thread> WAITING = new ArrayDeque<>();

    private Threads() {}

    public static void add(Thread thread) {
        WAITING.add(thread);
    }

    /** Runs the thread that has waited longest, if there is one. A daemon may never end, so it goes last. */
    public static boolean runNext(boolean daemonsToo) {
        Thread next = daemonsToo ? WAITING.peek() : null;
        for (Thread thread : WAITING) {
            if (thread.isDaemon()) continue;
            next = thread;
            break;
        }
        return next != null && run(next);
    }

    /** Says whether the thread was still waiting for its turn. */
    public static boolean run(Thread thread) {
        boolean wasWaiting = WAITING.remove(thread);
        if (wasWaiting) thread.runToEnd();
        return wasWaiting;
    }

    static void finish() {
        while (runNext(false)) {}
    }

    /** Waits for another thread to act, for so long or, with 0, for ever. */
    public static void await(long nanos) {
        if (runNext(nanos == 0)) return;
        if (nanos == 0) throw new Error("threads take turns here, and this one waits for another that cannot go on");
        Clock.sleep(nanos);
    }
}
