package wasmjudge.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Writes the method that does for one test what JUnit would do by reflection.
 *
 * It is one line, which goes into the test's own class. There it sees private members, and annotations' values mean
 * what they meant. Its names start with `judge$`, by which the driver leaves it out of stack traces.
 */
final class TestStarter {
    private static final String SUPPORT = "wasmjudge.testing.";

    private final Suite suite;
    private final SuiteTest test;
    private final String name;
    private final TestRows rows;
    /** The depth of the outermost class that the test needs an instance of. */
    private final int outermost;
    private final int innermost;

    TestStarter(Suite suite, SuiteTest test) {
        this.suite = suite;
        this.test = test;
        innermost = test.classes().size() - 1;
        int depth = innermost;
        while (depth > 0 && !Syntax.isStatic(test.classes().get(depth).getModifiers())) {
            depth--;
        }
        outermost = depth;
        name = "judge$" + test.method().getName();
        rows = new TestRows(suite, test, instance(innermost));
    }

    /** The names of the methods that give the test its rows. */
    List<String> factories() {
        return rows.factories;
    }

    /** For each case, the expression that runs it from within the suite's package. */
    Map<String, String> callsByName() {
        String caseName = test.className() + "." + test.method().getName();
        String call = test.className() + "." + name;
        if (rows.count() == 0) {
            return Map.of(caseName, call + "(-1)");
        }
        Map<String, String> calls = new LinkedHashMap<>();
        for (int row = 0; row < rows.count(); row++) {
            calls.put(caseName + "[" + (row + 1) + "]", call + "(" + row + ")");
        }
        return calls;
    }

    String declaration() {
        String each = around(Hook.BEFORE_EACH, timed(call()), Hook.AFTER_EACH);
        boolean sharesInstance = rows.needsInstance() || hasInstanceHook(Hook.BEFORE_ALL, Hook.AFTER_ALL);
        String all = sharesInstance ? each : instances() + each;
        if (rows.expression() != null) {
            all = rows.expression() + ".run(judge$number, judge$row -> { " + all + " });";
        }
        return "@SuppressWarnings(\"unchecked\") static void " + name + "(int judge$number) throws Throwable { "
                + (sharesInstance ? instances() : "") + around(Hook.BEFORE_ALL, all, Hook.AFTER_ALL) + " }";
    }

    private static String instance(int depth) {
        return "judge$instance" + depth;
    }

    private String instances() {
        StringBuilder statements = new StringBuilder();
        for (int depth = outermost; depth <= innermost; depth++) {
            String creation = depth == outermost
                    ? "new " + test.className(depth)
                    : instance(depth - 1) + ".new " + test.classes().get(depth).getSimpleName();
            statements.append("var " + instance(depth) + " = " + creation + "(); ");
        }
        return statements.toString();
    }

    private String call() {
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        int index = 0;
        for (VariableTree parameter : test.method().getParameters()) {
            String type = parameter.getType().toString();
            String value = "judge$row[" + index++ + "]";
            arguments.add("(" + type + ") " + SUPPORT + "Rows.convert(" + value + ", " + TestRows.classOf(type) + ")");
        }
        String call = instance(innermost) + "." + test.method().getName() + arguments + ";";
        Tree expected = Syntax.element(Syntax.annotation(test.method().getModifiers(), "Test"), "expected");
        return expected == null ? call : SUPPORT + "Checks.throwing(" + expected + ", () -> { " + call + " }, null);";
    }

    private String timed(String call) {
        Tree limit = Syntax.element(Syntax.annotation(test.method().getModifiers(), "Test"), "timeout");
        String unit = "java.util.concurrent.TimeUnit.MILLISECONDS";
        AnnotationTree timeout = Syntax.annotation(test.method().getModifiers(), "Timeout");
        for (ClassTree type : test.classes().reversed()) {
            timeout = timeout == null ? Syntax.annotation(type.getModifiers(), "Timeout") : timeout;
        }
        if (timeout != null) {
            limit = Syntax.element(timeout, "value");
            Tree stated = Syntax.element(timeout, "unit");
            unit = stated == null ? "java.util.concurrent.TimeUnit.SECONDS" : stated.toString();
        }
        if (limit == null) {
            return call;
        }
        return SUPPORT + "Lifecycle.within(" + limit + ", " + unit + ", () -> { " + call + " });";
    }

    /** What comes after runs even if something failed, and innermost first. */
    private String around(Hook before, String statements, Hook after) {
        String first = String.join("", callsOf(before)) + statements;
        List<String> last = callsOf(after).reversed();
        if (last.isEmpty()) {
            return first;
        }
        StringJoiner steps = new StringJoiner(" }, () -> { ", SUPPORT + "Lifecycle.inTurn(() -> { ", " });").add(first);
        last.forEach(steps::add);
        return steps.toString();
    }

    private List<String> callsOf(Hook hook) {
        List<String> calls = new ArrayList<>();
        for (int depth = outermost; depth <= innermost; depth++) {
            for (MethodTree method : methodsOf(hook, depth)) {
                String receiver = Syntax.isStatic(method.getModifiers()) ? test.className(depth) : instance(depth);
                String call = receiver + "." + method.getName() + "(); ";
                // One that is overridden runs only in its new form.
                calls.remove(call);
                calls.add(call);
            }
        }
        return calls;
    }

    private boolean hasInstanceHook(Hook... hooks) {
        for (Hook hook : hooks) {
            for (int depth = outermost; depth <= innermost; depth++) {
                if (methodsOf(hook, depth).stream().anyMatch(method -> !Syntax.isStatic(method.getModifiers()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<MethodTree> methodsOf(Hook hook, int depth) {
        List<MethodTree> methods = new ArrayList<>();
        suite.lineage(test.classes().get(depth)).forEach(type -> methods.addAll(hook.methodsIn(type)));
        if (methods.stream().anyMatch(method -> !method.getParameters().isEmpty())) {
            throw suite.file.mistake(test.classes().get(depth), "a method around tests can have no parameters");
        }
        return methods;
    }
}
