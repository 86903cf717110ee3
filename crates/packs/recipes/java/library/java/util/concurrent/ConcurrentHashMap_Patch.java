package java.util.concurrent;

/** Keys with equal hashes are then told apart as those that cannot be compared are. */
abstract class ConcurrentHashMap_Patch {
    static Class<?> comparableClassFor(Object key) {
        return null;
    }
}
