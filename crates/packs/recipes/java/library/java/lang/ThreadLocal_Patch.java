package java.lang;

class ThreadLocal_Patch {
    private static void dumpStackIfVirtualThread() {}
}
