package wasmjudge.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;

/** Parses a source without compiling it. */
final class Sources {
    /** Each error is `NAME:LINE: message`. */
    record Parsed(CompilationUnitTree unit, SourcePositions positions, List<String> errors) {}

    static final String SAVE_AS_UTF_8 = "this text is in another encoding than UTF-8. Save the file as UTF-8";
    /** What decoding puts in place of a bad byte. */
    private static final char REPLACEMENT = '\ufffd';

    private Sources() {}

    static Parsed parse(String name, String text) {
        Context context = Main.context(Map.of(), new PrintWriter(System.err));
        JavaCompiler compiler = JavaCompiler.instance(context);
        compiler.genEndPos = true;
        var deferred = new Log.DeferredDiagnosticHandler(Log.instance(context));
        JCTree.JCCompilationUnit unit = compiler.parse(new SourceFile(name, text));
        var errors = new ArrayList<String>();
        for (var said : deferred.getDiagnostics()) {
            if (said.getKind() != Diagnostic.Kind.ERROR) continue;
            errors.add(name + ":" + said.getLineNumber() + ": " + said.getMessage(null));
        }
        var positions = new SourcePositions() {
            public long getStartPosition(CompilationUnitTree file, Tree tree) {
                return TreeInfo.getStartPos((JCTree) tree);
            }

            public long getEndPosition(CompilationUnitTree file, Tree tree) {
                return TreeInfo.getEndPos((JCTree) tree, unit.endPositions);
            }
        };
        return new Parsed(unit, positions, errors);
    }

    static int startOfName(VariableTree variable) {
        return ((JCTree) variable).pos;
    }

    /** The line of the first literal with bytes that were not UTF-8, or 0. Such bytes in a comment do no harm. */
    static long lineWithBadBytes(String name, String text) {
        if (text.indexOf(REPLACEMENT) < 0) return 0;
        Parsed parsed = parse(name, text);
        Long line = new TreeScanner<Long, Void>() {
            public Long visitLiteral(LiteralTree literal, Void nothing) {
                int bad = text.indexOf(REPLACEMENT, (int) parsed.positions.getStartPosition(parsed.unit, literal));
                boolean isInside = bad >= 0 && bad < parsed.positions.getEndPosition(parsed.unit, literal);
                return isInside ? parsed.unit.getLineMap().getLineNumber(bad) : null;
            }

            public Long reduce(Long later, Long earlier) {
                return earlier != null ? earlier : later;
            }
        }.scan(parsed.unit, null);
        return line == null ? 0 : line;
    }
}
