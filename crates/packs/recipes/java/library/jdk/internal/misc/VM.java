package jdk.internal.misc;

import jdk.internal.wasm.Clock;

/** A virtual machine that has always finished starting. */
public final class VM {
    private VM() {}

    public static boolean isBooted() {
        return true;
    }

    public static boolean isModuleSystemInited() {
        return true;
    }

    public static int initLevel() {
        return 4;
    }

    public static boolean isSystemDomainLoader(ClassLoader loader) {
        return true;
    }

    public static void addFinalRefCount(int count) {}

    public static long maxDirectMemory() {
        return 0;
    }

    public static String getSavedProperty(String key) {
        return null;
    }

    public static long getNanoTimeAdjustment(long seconds) {
        return Clock.nanos(Clock.REAL_TIME) - seconds * 1_000_000_000;
    }
}
