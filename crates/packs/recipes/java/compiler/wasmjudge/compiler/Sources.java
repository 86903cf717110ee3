package wasmjudge.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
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
}
