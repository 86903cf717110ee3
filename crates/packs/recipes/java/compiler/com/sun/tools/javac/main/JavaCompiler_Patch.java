package com.sun.tools.javac.main;

import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.List;
import java.util.Collection;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;

/** There are no annotation processors. */
class JavaCompiler_Patch {
    public void initProcessAnnotations(
            Iterable<? extends Processor> processors, Collection<JavaFileObject> files, Collection<String> names) {}

    public void processAnnotations(List<JCCompilationUnit> units, Collection<String> names) {}

    public static String version() {
        return "21";
    }
}
