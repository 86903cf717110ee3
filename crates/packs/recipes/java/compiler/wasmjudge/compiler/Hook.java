package wasmjudge.compiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import java.util.List;

/** A kind of method that runs around tests, with its annotations in JUnit 4 and 5. */
enum Hook {
    BEFORE_ALL("BeforeClass", "BeforeAll"),
    BEFORE_EACH("Before", "BeforeEach"),
    AFTER_EACH("After", "AfterEach"),
    AFTER_ALL("AfterClass", "AfterAll");

    private final String[] annotations;

    Hook(String... annotations) {
        this.annotations = annotations;
    }

    boolean marks(MethodTree method) {
        return Syntax.annotation(method.getModifiers(), annotations) != null;
    }

    List<MethodTree> methodsIn(ClassTree type) {
        return Syntax.methodsOf(type).stream().filter(this::marks).toList();
    }
}
