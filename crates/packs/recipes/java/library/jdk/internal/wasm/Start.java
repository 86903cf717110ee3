package jdk.internal.wasm;

import java.nio.charset.StandardCharsets;

/** Where each stage of a base module starts. */
public final class Start {
    private Start() {}

    /** Initialises every class, and writes the memory to standard output. */
    public static void prepare() {
        Heap.setUp();
        Types.initializeSlowly(String.class);
        Types.initializeSlowly(System.class);
        Failures.setUp();
        boolean hasFailed = false;
        for (Class<?> type : Program.library().classes) {
            try {
                Types.initializeSlowly(type);
            } catch (Throwable failure) {
                failure.printStackTrace();
                hasFailed = true;
            }
        }
        if (hasFailed) Wasi.proc_exit(1);
        warmUp();
        int end = Heap.prepareSnapshot();
        Wasi.write(1, MemoryMap.libraryRoots(), end - MemoryMap.libraryRoots());
    }

    /** Fills the caches that most programs would otherwise pay for. */
    private static void warmUp() {
        var scanner = new java.util.Scanner("1 2 3.5 a\nb");
        String.format("%d %d %.2f %5s%n", scanner.nextInt(), scanner.nextLong(), scanner.nextDouble(), scanner.next());
    }

    public static void run() {
        boolean hasFailed = false;
        try {
            callMain(arguments());
        } catch (Throwable failure) {
            hasFailed = true;
            Thread.currentThread().dispatchUncaughtException(failure);
        }
        Threads.finish();
        Runtime.getRuntime().exit(hasFailed ? 1 : 0);
    }

    private static void callMain(String[] arguments) {
        Program program = Program.current();
        if (program.watched != 0) Watch.start();
        Types.initializeSlowly(program.mainClass);
        Raw.call(program.main, arguments);
    }

    /** Without the program's own name. */
    private static String[] arguments() {
        int[] sizes = new int[2];
        Wasi.args_sizes_get(Wasi.elements(sizes), Wasi.elements(sizes) + 4);
        int[] starts = new int[sizes[0] + 1];
        byte[] text = new byte[sizes[1]];
        Wasi.args_get(Wasi.elements(starts), Wasi.elements(text));
        starts[sizes[0]] = Wasi.elements(text) + text.length;
        String[] arguments = new String[sizes[0] - 1];
        for (int i = 1; i < sizes[0]; i++) {
            int length = starts[i + 1] - starts[i] - 1;
            arguments[i - 1] = new String(text, starts[i] - Wasi.elements(text), length, StandardCharsets.UTF_8);
        }
        return arguments;
    }
}
