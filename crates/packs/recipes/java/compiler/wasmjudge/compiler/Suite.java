package wasmjudge.compiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A file of tests, and the helpers that lie beside it. */
final class Suite {
    static final String FOLDER = "usr/tests/";
    static final String EXTENSION = ".java";

    final SuiteFile file;
    /** A file is read only once it is used, since it may have nothing to do with the suite. */
    private final Map<String, SuiteFile> helpers = new HashMap<>();
    private final Set<String> filesBeside = Set.of(new File(FOLDER).list());

    Suite(String name) {
        file = new SuiteFile(name);
    }

    /** The helpers that code with these names uses, by itself or through other helpers. */
    Collection<SuiteFile> helpersFor(Set<String> names) {
        Map<String, SuiteFile> used = new TreeMap<>();
        List<String> waiting = new ArrayList<>(names);
        while (!waiting.isEmpty()) {
            SuiteFile helper = helper(waiting.removeLast());
            if (helper != null && used.put(helper.name, helper) == null) {
                waiting.addAll(UsedNames.in(helper.unit).plain);
            }
        }
        return used.values();
    }

    /** A class and those of the suite that it extends, the topmost first. */
    List<ClassTree> lineage(ClassTree type) {
        List<ClassTree> lineage = new ArrayList<>();
        for (ClassTree next = type; next != null && !lineage.contains(next); next = find(next.getExtendsClause())) {
            lineage.addFirst(next);
        }
        return lineage;
    }

    /** The class of the suite that a type names, or else null. */
    ClassTree find(Tree type) {
        if (type == null) {
            return null;
        }
        String name = Syntax.simpleName(type);
        ClassTree own = file.classCalled(name);
        return own != null || helper(name) == null ? own : helper(name).classCalled(name);
    }

    private SuiteFile helper(String className) {
        String name = className + EXTENSION;
        boolean isThere = filesBeside.contains(name) && !name.equals(file.name);
        return isThere ? helpers.computeIfAbsent(name, SuiteFile::new) : null;
    }
}
