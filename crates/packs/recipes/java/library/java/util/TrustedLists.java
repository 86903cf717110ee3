package java.util;

/** How streams make their lists. The JDK loads its own class for this by name. */
public final class TrustedLists implements jdk.internal.access.JavaUtilCollectionAccess {
    public <E> List<E> listFromTrustedArray(Object[] array) {
        return ImmutableCollections.listFromTrustedArray(array);
    }

    public <E> List<E> listFromTrustedArrayNullsAllowed(Object[] array) {
        return ImmutableCollections.listFromTrustedArrayNullsAllowed(array);
    }
}
