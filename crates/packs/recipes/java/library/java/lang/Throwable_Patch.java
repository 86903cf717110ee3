package java.lang;

import jdk.internal.wasm.StackTraces;

class Throwable_Patch {
    private static StackTraceElement[] UNASSIGNED_STACK;
    private Object backtrace;
    private StackTraceElement[] stackTrace;

    private Throwable fillInStackTrace(int unused) {
        backtrace = StackTraces.capture();
        return (Throwable) (Object) this;
    }

    private StackTraceElement[] getOurStackTrace() {
        if (stackTrace == UNASSIGNED_STACK && backtrace instanceof int[] sites) {
            stackTrace = StackTraces.describe(sites, getClass());
        }
        return stackTrace == null ? UNASSIGNED_STACK : stackTrace;
    }
}
