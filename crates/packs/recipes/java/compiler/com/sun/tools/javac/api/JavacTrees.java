package com.sun.tools.javac.api;

/** Only documentation comments need it, and those are never parsed. */
public final class JavacTrees {
    private JavacTrees() {}

    public static JavacTrees instance(com.sun.tools.javac.util.Context context) {
        return null;
    }
}
