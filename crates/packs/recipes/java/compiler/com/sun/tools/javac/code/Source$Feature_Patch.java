package com.sun.tools.javac.code;

/** Without modules, javac takes the library from a class path, which needs no image of the JDK. */
final class Source$Feature_Patch {
    private Source minLevel, maxLevel;

    public boolean allowedInSource(Source source) {
        if ((Object) this == Source.Feature.MODULES) return false;
        return source.compareTo(minLevel) >= 0 && source.compareTo(maxLevel) <= 0;
    }
}
