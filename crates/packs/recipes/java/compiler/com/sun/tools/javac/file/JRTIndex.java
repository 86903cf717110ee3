package com.sun.tools.javac.file;

/** There is no image of the JDK. */
public final class JRTIndex {
    private JRTIndex() {}

    public static boolean isAvailable() {
        return false;
    }
}
