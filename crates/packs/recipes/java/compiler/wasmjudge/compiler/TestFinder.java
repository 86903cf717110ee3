package wasmjudge.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Finds the tests of a suite, in order and without those that are marked as skipped. */
final class TestFinder {
    private final Suite suite;
    private final List<SuiteTest> tests = new ArrayList<>();

    private TestFinder(Suite suite) {
        this.suite = suite;
    }

    static List<SuiteTest> testsIn(Suite suite) {
        TestFinder finder = new TestFinder(suite);
        finder.searchClasses(suite.file.unit.getTypeDecls(), List.of());
        return finder.tests;
    }

    static boolean isTest(Tree member) {
        return member instanceof MethodTree method
                && Syntax.annotation(method.getModifiers(), "Test", "ParameterizedTest", "RepeatedTest") != null;
    }

    /** Whether it is a class with a test at any depth. */
    static boolean holdsTests(Tree tree) {
        return tree instanceof ClassTree type
                && type.getMembers().stream().anyMatch(member -> isTest(member) || holdsTests(member));
    }

    private static boolean isSkipped(ModifiersTree modifiers) {
        return Syntax.annotation(modifiers, "Disabled", "Ignore") != null;
    }

    private void searchClasses(List<? extends Tree> members, List<ClassTree> outer) {
        for (Tree member : members) {
            if (member instanceof ClassTree type && !isSkipped(type.getModifiers())) {
                List<ClassTree> classes = new ArrayList<>(outer);
                classes.add(type);
                requireOwnTests(type);
                for (MethodTree method : ordered(type)) {
                    if (isTest(method) && !isSkipped(method.getModifiers())) {
                        tests.add(new SuiteTest(classes, method));
                    }
                }
                searchClasses(type.getMembers(), classes);
            }
        }
    }

    private void requireOwnTests(ClassTree type) {
        List<Tree> supertypes = new ArrayList<>(suite.lineage(type));
        supertypes.remove(type);
        type.getImplementsClause().forEach(name -> supertypes.add(suite.find(name)));
        boolean isAbstract =
                type.getKind() != Tree.Kind.CLASS || type.getModifiers().getFlags().contains(Modifier.ABSTRACT);
        boolean inherits = supertypes.stream().anyMatch(it -> it instanceof ClassTree parent
                && parent.getMembers().stream().anyMatch(TestFinder::isTest));
        if (inherits || (isAbstract && type.getMembers().stream().anyMatch(TestFinder::isTest))) {
            throw suite.file.mistake(type, "tests cannot be inherited here. Put each in the class that runs it");
        }
    }

    private static List<MethodTree> ordered(ClassTree type) {
        List<MethodTree> methods = new ArrayList<>(Syntax.methodsOf(type));
        AnnotationTree orderer = Syntax.annotation(type.getModifiers(), "TestMethodOrder", "FixMethodOrder");
        String order = String.valueOf(Syntax.element(orderer, "value"));
        if (order.contains("OrderAnnotation")) {
            methods.sort(Comparator.comparingInt(TestFinder::statedPlace));
        } else if (order.contains("MethodName") || order.contains("NAME_ASCENDING")) {
            methods.sort(Comparator.comparing(method -> method.getName().toString()));
        }
        return methods;
    }

    private static int statedPlace(MethodTree method) {
        Tree stated = Syntax.element(Syntax.annotation(method.getModifiers(), "Order"), "value");
        return stated instanceof LiteralTree literal && literal.getValue() instanceof Integer place
                ? place
                : Integer.MAX_VALUE;
    }
}
