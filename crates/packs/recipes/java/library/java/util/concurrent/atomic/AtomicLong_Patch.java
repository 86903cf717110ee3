package java.util.concurrent.atomic;

class AtomicLong_Patch {
    private static boolean VMSupportsCS8() {
        return true;
    }
}
