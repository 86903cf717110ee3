package com.sun.tools.javac.file;

abstract class PathFileObject_Patch {
    public static String getSimpleName(javax.tools.FileObject file) {
        return file.getName().substring(file.getName().lastIndexOf('/') + 1);
    }
}
