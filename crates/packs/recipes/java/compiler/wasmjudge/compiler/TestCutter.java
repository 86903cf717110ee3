package wasmjudge.compiler;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts a suite's file down to one test and what it uses, so that a public test says nothing of a secret one.
 *
 * What is kept stays on its line. Messages thus name the teacher's lines, and the core can lay the sources of several
 * tests over each other to compile them at once.
 */
final class TestCutter {
    private final SuiteFile file;
    private final SuiteTest test;
    private final Set<String> testClasses = new HashSet<>();
    private final UsedNames used = new UsedNames(testClasses);
    private final Set<Tree> keptTrees = new HashSet<>();
    private final BitSet keptText = new BitSet();

    /** The `factories` are used too, though only strings name them. */
    TestCutter(SuiteFile file, SuiteTest test, List<String> factories) {
        this.file = file;
        this.test = test;
        findTestClasses(file.unit.getTypeDecls());
        factories.forEach(name -> used.plain.addAll(Arrays.asList(name.split("\\."))));
        int before;
        do {
            before = keptTrees.size();
            keepWhatIsUsed(file.unit.getTypeDecls(), null);
        } while (keptTrees.size() > before);
        keepFields(file.unit.getTypeDecls());
        if (file.unit.getPackage() != null) {
            keepText(file.unit.getPackage());
        }
        for (ImportTree declaration : file.unit.getImports()) {
            String name = Syntax.simpleName(declaration.getQualifiedIdentifier());
            if (name.equals("*") || used.plain.contains(name)) {
                keep(declaration);
            }
        }
    }

    Set<String> usedNames() {
        return used.plain;
    }

    /** The file, with `addition` right after the test. */
    String source(String addition) {
        StringBuilder source = new StringBuilder();
        int start = 0;
        int endOfTest = file.end(test.method());
        for (String line : file.text.split("\n", -1)) {
            int firstKept = keptText.nextSetBit(start);
            int indentation = firstKept >= 0 && firstKept < start + line.length()
                    ? line.length() - line.stripLeading().length()
                    : 0;
            for (int column = 0; column < line.length(); column++) {
                if (column < indentation || keptText.get(start + column)) {
                    source.append(line.charAt(column));
                }
                if (start + column + 1 == endOfTest) {
                    source.append(' ').append(addition);
                }
            }
            source.append('\n');
            start += line.length() + 1;
        }
        return source.toString().stripTrailing() + "\n";
    }

    private void findTestClasses(List<? extends Tree> members) {
        for (Tree member : members) {
            if (member instanceof ClassTree type && TestFinder.holdsTests(type)) {
                testClasses.add(type.getSimpleName().toString());
                findTestClasses(type.getMembers());
            }
        }
    }

    private void keepWhatIsUsed(List<? extends Tree> members, ClassTree owner) {
        for (Tree member : members) {
            if (!keptTrees.contains(member) && isUsed(member, owner)) {
                keep(member);
            }
            if (keptTrees.contains(member) && member instanceof ClassTree type && TestFinder.holdsTests(type)) {
                keepWhatIsUsed(type.getMembers(), type);
            }
        }
    }

    private boolean isUsed(Tree member, ClassTree owner) {
        if (member instanceof ClassTree type) {
            return test.classes().contains(type) || used.plain.contains(type.getSimpleName().toString());
        } else if (member instanceof VariableTree field) {
            return used.plain.contains(field.getName().toString());
        } else if (member instanceof MethodTree method) {
            return isUsedMethod(method, owner);
        }
        return member instanceof BlockTree block && isUsedInitializer(block, owner);
    }

    /** One that names fields is for their sake. One that names none sets up something else, which any test may need. */
    private boolean isUsedInitializer(BlockTree block, ClassTree owner) {
        Set<String> named = UsedNames.in(block).plain;
        List<String> fields = owner.getMembers().stream()
                .map(member -> member instanceof VariableTree field ? field.getName().toString() : "")
                .filter(named::contains)
                .toList();
        return fields.isEmpty() || fields.stream().anyMatch(used.plain::contains);
    }

    private boolean isUsedMethod(MethodTree method, ClassTree owner) {
        String name = method.getName().toString();
        if (TestFinder.isTest(method)) {
            return method == test.method() || (used.called.contains(name) && method.getParameters().isEmpty());
        }
        boolean hasSupertype = owner.getExtendsClause() != null || !owner.getImplementsClause().isEmpty();
        boolean mayOverride = hasSupertype && !Syntax.isStatic(method.getModifiers());
        boolean isHook = Arrays.stream(Hook.values()).anyMatch(hook -> hook.marks(method));
        return isHook || mayOverride || name.equals("<init>") || used.plain.contains(name);
    }

    /** A class with tests is kept without its members, and all else whole. */
    private void keep(Tree tree) {
        keptTrees.add(tree);
        if (tree instanceof ClassTree type && TestFinder.holdsTests(type)) {
            keepHeading(type);
            keptText.set(file.end(type) - 1);
            used.scan(type.getModifiers(), null);
            used.scan(type.getExtendsClause(), null);
            used.scan(type.getImplementsClause(), null);
        } else {
            if (!(tree instanceof VariableTree)) {
                keepText(tree);
            }
            used.scan(tree, null);
        }
    }

    /** The variables of one declaration all start where it does, and each ends with its comma or the semicolon. */
    private void keepFields(List<? extends Tree> members) {
        var declarations = new HashMap<Integer, List<VariableTree>>();
        for (Tree member : members) {
            if (member instanceof VariableTree field) {
                declarations.computeIfAbsent(file.start(field), start -> new ArrayList<>()).add(field);
            } else if (keptTrees.contains(member) && member instanceof ClassTree type && TestFinder.holdsTests(type)) {
                keepFields(type.getMembers());
            }
        }
        declarations.forEach((start, fields) -> {
            List<VariableTree> kept = fields.stream().filter(keptTrees::contains).toList();
            if (!kept.isEmpty()) {
                keptText.set(start, Sources.startOfName(fields.getFirst()));
                kept.forEach(field -> keptText.set(Sources.startOfName(field), file.end(field)));
                keptText.clear(file.end(kept.getLast()) - 1);
                keptText.set(file.end(fields.getLast()) - 1);
            }
        });
    }

    private void keepText(Tree tree) {
        keptText.set(file.start(tree), file.end(tree));
    }

    /** Up to the opening brace. A comment or an annotation may have a brace of its own. */
    private void keepHeading(ClassTree type) {
        int at = Math.max(file.start(type), file.end(type.getModifiers()));
        while (file.text.charAt(at) != '{') {
            if (file.text.startsWith("//", at)) {
                at = file.text.indexOf('\n', at);
            } else {
                at = file.text.startsWith("/*", at) ? file.text.indexOf("*/", at + 2) + 2 : at + 1;
            }
        }
        keptText.set(file.start(type), at + 1);
    }
}
