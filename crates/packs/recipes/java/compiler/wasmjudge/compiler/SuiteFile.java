package wasmjudge.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** One parsed source of a suite, which uses nothing that would be passed over in silence. */
final class SuiteFile {
    /** All of these need reflection. */
    private static final Set<String> REFUSED_ANNOTATIONS = Set.of(
            "ArgumentsSource", "ClassRule", "CsvFileSource", "ExtendWith", "FieldSource", "RegisterExtension", "Rule",
            "RunWith", "TempDir", "TestFactory", "TestTemplate");

    final String name;
    final String text;
    final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final Map<String, ClassTree> classes = new HashMap<>();

    SuiteFile(String name) {
        this.name = name;
        try (FileInputStream file = new FileInputStream(Suite.FOLDER + name)) {
            text = new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        long badLine = Sources.lineWithBadBytes(name, text);
        if (badLine > 0) {
            throw new SuiteMistake(name + ":" + badLine + ": " + Sources.SAVE_AS_UTF_8);
        }
        var parsed = Sources.parse(name, text);
        if (!parsed.errors().isEmpty()) {
            throw new SuiteMistake(parsed.errors().getFirst());
        }
        unit = parsed.unit();
        positions = parsed.positions();
        new Survey().scan(unit, null);
    }

    private final class Survey extends TreeScanner<Void, Void> {
        @Override
        public Void visitClass(ClassTree type, Void nothing) {
            classes.putIfAbsent(type.getSimpleName().toString(), type);
            return super.visitClass(type, nothing);
        }

        @Override
        public Void visitAnnotation(AnnotationTree annotation, Void nothing) {
            String kind = Syntax.simpleName(annotation.getAnnotationType());
            if (REFUSED_ANNOTATIONS.contains(kind)) {
                throw mistake(annotation, "@" + kind + " is not available here");
            }
            return super.visitAnnotation(annotation, nothing);
        }

        @Override
        public Void visitAssert(AssertTree statement, Void nothing) {
            throw mistake(statement, "`assert` is switched off, as `java` has it, and would pass. Use assertTrue");
        }
    }

    ClassTree classCalled(String simpleName) {
        return classes.get(simpleName);
    }

    SuiteMistake mistake(Tree place, String reason) {
        return new SuiteMistake(name + ":" + line(place) + ": " + reason);
    }

    int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    long line(Tree tree) {
        return 1 + text.substring(0, start(tree)).chars().filter(letter -> letter == '\n').count();
    }

    /** Its text, as if it stood at the left margin. */
    String dedented(Tree tree) {
        String before = text.substring(text.lastIndexOf('\n', start(tree)) + 1, start(tree));
        String indentation = before.substring(0, before.length() - before.stripLeading().length());
        return text.substring(start(tree), end(tree)).replace("\n" + indentation, "\n");
    }
}
