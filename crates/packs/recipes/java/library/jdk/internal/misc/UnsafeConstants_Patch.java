package jdk.internal.misc;

final class UnsafeConstants_Patch {
    static int ADDRESS_SIZE0 = 4, PAGE_SIZE = 4096;
    static boolean UNALIGNED_ACCESS = true;
}
