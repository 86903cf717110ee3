package jdk.internal.util;

final class StaticProperty_Patch {
    static {}

    public static String javaLocaleUseOldISOCodes() {
        return "";
    }

    public static String userDir() {
        return "/";
    }

    public static String jnuEncoding() {
        return "UTF-8";
    }
}
