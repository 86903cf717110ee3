package wasmjudge.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the expression that gives a test its rows of arguments, from the annotations that name their sources. */
final class TestRows {
    /** The methods that it calls, as `name` or `Class.name`. */
    final List<String> factories = new ArrayList<>();
    private final Suite suite;
    private final SuiteTest test;
    private final String instance;
    private final StringBuilder sources = new StringBuilder();
    private int count;
    private boolean isCountable = true;
    private boolean needsInstance;

    /** `instance` is the variable that holds the test's object. */
    TestRows(Suite suite, SuiteTest test, String instance) {
        this.suite = suite;
        this.test = test;
        this.instance = instance;
        MethodTree method = test.method();
        method.getModifiers().getAnnotations().forEach(this::add);
        if (sources.isEmpty() && !method.getParameters().isEmpty()) {
            throw suite.file.mistake(method, method.getName() + " has parameters, but no source such as @ValueSource");
        }
    }

    /** Null for a test that runs once. */
    String expression() {
        return sources.isEmpty() ? null : "new wasmjudge.testing.Rows()" + sources;
    }

    /** It is 0 if only a run can tell. All rows are then one case. */
    int count() {
        return isCountable ? count : 0;
    }

    boolean needsInstance() {
        return needsInstance;
    }

    static String classOf(String type) {
        return type.replaceAll("<.*>", "") + ".class";
    }

    private void add(AnnotationTree source) {
        String kind = Syntax.simpleName(source.getAnnotationType());
        switch (kind) {
            case "ValueSource" -> source.getArguments().forEach(this::addValues);
            case "CsvSource" -> addLines(source);
            case "MethodSource" -> addFactories(source);
            case "EnumSource" -> addConstants(source);
            case "RepeatedTest" -> addUncounted("repeated(" + Syntax.element(source, "value") + ")");
            case "NullSource", "EmptySource", "NullAndEmptySource" -> {
                if (kind.contains("Null")) {
                    addCounted("values(new Object[] {null})", 1);
                }
                if (kind.contains("Empty")) {
                    addCounted("empty(" + classOfFirstParameter() + ")", 1);
                }
            }
            default -> {}
        }
    }

    private void addCounted(String call, long rows) {
        sources.append('.').append(call);
        count += (int) rows;
    }

    private void addUncounted(String call) {
        addCounted(call, 0);
        isCountable = false;
    }

    /** A tree prints itself on one line, whatever lines and comments it had. */
    private static String array(String type, ExpressionTree element) {
        String items = Syntax.items(element).stream().map(Tree::toString).collect(Collectors.joining(", "));
        return "new " + type + "[] {" + items + "}";
    }

    private void addValues(ExpressionTree argument) {
        if (argument instanceof AssignmentTree named) {
            String plural = named.getVariable().toString();
            boolean isPrimitive = !plural.equals("strings") && !plural.equals("classes");
            String values = array(isPrimitive ? plural.replaceAll("s$", "") : "Object", named.getExpression());
            addCounted("values(" + values + ")", Syntax.items(named.getExpression()).size());
        }
    }

    private void addLines(AnnotationTree source) {
        Tree delimiter = Syntax.element(source, "delimiter");
        delimiter = delimiter == null ? Syntax.element(source, "delimiterString") : delimiter;
        String format = ", \"\" + " + (delimiter == null ? "','" : delimiter) + ", "
                + array("String", Syntax.element(source, "nullValues")) + ")";
        Tree block = Syntax.element(source, "textBlock");
        if (block == null) {
            ExpressionTree lines = Syntax.element(source, "value");
            addCounted("lines(" + array("String", lines) + format, Syntax.items(lines).size());
        } else if (block instanceof LiteralTree literal && literal.getValue() instanceof String text) {
            long rows = text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).count();
            addCounted("textBlock(" + block + format, rows);
        } else {
            addUncounted("textBlock(" + block + format);
        }
    }

    private void addConstants(AnnotationTree source) {
        Tree type = Syntax.element(source, "value");
        boolean excludes = String.valueOf(Syntax.element(source, "mode")).endsWith("EXCLUDE");
        String names = array("String", Syntax.element(source, "names"));
        String ofEnum = type == null ? classOfFirstParameter() : type.toString();
        addUncounted("constants(" + ofEnum + ", " + excludes + ", " + names + ")");
    }

    private void addFactories(AnnotationTree source) {
        List<String> names = new ArrayList<>();
        for (Tree item : Syntax.items(Syntax.element(source, "value"))) {
            if (!(item instanceof LiteralTree literal && literal.getValue() instanceof String name)) {
                throw suite.file.mistake(item, "write the name of the method as a plain string");
            }
            names.add(name.replace('#', '.').replace('$', '.').replace("()", ""));
        }
        for (String name : names.isEmpty() ? List.of(test.method().getName().toString()) : names) {
            boolean isOfInstance = isInstanceMethod(name);
            needsInstance |= isOfInstance;
            factories.add(name);
            addUncounted("provided(" + (isOfInstance ? instance + "." : "") + name + "())");
        }
    }

    private boolean isInstanceMethod(String name) {
        for (ClassTree type : suite.lineage(test.classes().getLast())) {
            for (MethodTree method : Syntax.methodsOf(type)) {
                if (method.getName().contentEquals(name) && method.getParameters().isEmpty()) {
                    return !Syntax.isStatic(method.getModifiers());
                }
            }
        }
        return false;
    }

    private String classOfFirstParameter() {
        if (test.method().getParameters().isEmpty()) {
            throw suite.file.mistake(test.method(), test.method().getName() + " needs a parameter for its source");
        }
        return classOf(test.method().getParameters().getFirst().getType().toString());
    }
}
