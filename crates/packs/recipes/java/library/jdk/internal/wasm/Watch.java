package jdk.internal.wasm;

/** Tells the judge of the lines that a watched program runs, as `probe.h` describes. */
public final class Watch {
    private static final int START = 0, LINE = 1;
    private static final int COUNTDOWN = 0, SITE = 4, DEPTH = 8, BUDGETS = 12;

    private Watch() {}

    static void start() {
        Raw.putInt(MemoryMap.probe() + DEPTH, 1);
        Wasi.judge_probe(START, MemoryMap.probe(), 0, 0);
    }

    public static void line(int site) {
        int probe = MemoryMap.probe();
        Raw.putInt(probe + SITE, site);
        int budget = countDown(probe + BUDGETS + 4 * site);
        if (countDown(probe + COUNTDOWN) <= 0 | budget <= 0) Wasi.judge_probe(LINE, site, 1, budget);
    }

    private static int countDown(int address) {
        Raw.putInt(address, Raw.getInt(address) - 1);
        return Raw.getInt(address);
    }
}
