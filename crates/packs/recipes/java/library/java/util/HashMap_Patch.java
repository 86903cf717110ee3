package java.util;

/** The JDK asks reflection whether a class is comparable to itself. Here the comparison is simply tried. */
abstract class HashMap_Patch {
    static Class<?> comparableClassFor(Object key) {
        return key instanceof Comparable ? key.getClass() : null;
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    static int compareComparables(Class<?> type, Object key, Object other) {
        try {
            return other == null || other.getClass() != type ? 0 : ((Comparable) key).compareTo(other);
        } catch (ClassCastException comparableToAnother) {
            return 0;
        }
    }
}
