package java.lang;

final class StringUTF16_Patch {
    private static boolean isBigEndian() {
        return false;
    }
}
