package wasmjudge.compiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import java.util.List;
import java.util.stream.Collectors;

/** A test's method, and the classes around it from the outermost on. */
record SuiteTest(List<ClassTree> classes, MethodTree method) {
    /** Such as `AccountTest.WhenEmpty`, for the classes up to this depth. */
    String className(int depth) {
        return classes.subList(0, depth + 1).stream().map(ClassTree::getSimpleName).collect(Collectors.joining("."));
    }

    String className() {
        return className(classes.size() - 1);
    }
}
