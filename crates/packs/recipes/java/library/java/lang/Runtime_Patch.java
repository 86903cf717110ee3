package java.lang;

import java.util.ArrayList;
import jdk.internal.wasm.Heap;
import jdk.internal.wasm.Wasi;

final class Runtime_Patch {
    private ArrayList<Thread> hooks;

    public void exit(int status) {
        while (hooks != null && !hooks.isEmpty()) hooks.removeFirst().runToEnd();
        halt(status);
    }

    /** Linux keeps only the low byte. */
    public void halt(int status) {
        Wasi.proc_exit(status & 0xff);
    }

    public void addShutdownHook(Thread hook) {
        if (hooks == null) hooks = new ArrayList<>();
        hooks.add(hook);
    }

    public boolean removeShutdownHook(Thread hook) {
        return hooks != null && hooks.remove(hook);
    }

    public int availableProcessors() {
        return 1;
    }

    public long totalMemory() {
        return Heap.size();
    }

    public long freeMemory() {
        return Heap.free();
    }

    public long maxMemory() {
        return Integer.MAX_VALUE;
    }

    public void gc() {}

    public void runFinalization() {}
}
