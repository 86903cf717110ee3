package jdk.internal.misc;

class ScopedMemoryAccess_Patch {
    private static void registerNatives() {}
}
