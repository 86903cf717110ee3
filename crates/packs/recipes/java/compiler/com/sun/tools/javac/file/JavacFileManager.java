package com.sun.tools.javac.file;

import java.nio.CharBuffer;

/** All that the rest of javac uses of its own file manager. */
public final class JavacFileManager {
    private JavacFileManager() {}

    public static char[] toArray(CharBuffer buffer) {
        return buffer.toString().toCharArray();
    }
}
