package java.util.concurrent;

import jdk.internal.wasm.Threads;

class FutureTask_Patch {
    private static final int NEW = 0;

    private int state;

    /** A program that polls is waiting for the task, so another thread gets its turn. */
    public boolean isDone() {
        if (state == NEW) Threads.runNext(false);
        return state != NEW;
    }
}
