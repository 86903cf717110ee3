package jdk.internal.access;

final class SharedSecrets_Patch {
    public static JavaUtilCollectionAccess getJavaUtilCollectionAccess() {
        return new java.util.TrustedLists();
    }
}
