package java.util.concurrent;

/** A clone may share its lock, since locks do nothing. */
class CopyOnWriteArrayList_Patch {
    private void resetLock() {}
}
