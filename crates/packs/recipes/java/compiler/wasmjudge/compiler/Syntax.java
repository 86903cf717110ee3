package wasmjudge.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Questions about trees that have no types yet. An annotation is known by its simple name. */
final class Syntax {
    private Syntax() {}

    static String simpleName(Tree name) {
        if (name instanceof ParameterizedTypeTree generic) {
            return simpleName(generic.getType());
        }
        return name instanceof MemberSelectTree select ? select.getIdentifier().toString() : name.toString();
    }

    static boolean isStatic(ModifiersTree modifiers) {
        return modifiers.getFlags().contains(Modifier.STATIC);
    }

    static List<MethodTree> methodsOf(ClassTree type) {
        return type.getMembers().stream().filter(MethodTree.class::isInstance).map(MethodTree.class::cast).toList();
    }

    /** The first annotation with any of these names, or else null. */
    static AnnotationTree annotation(ModifiersTree modifiers, String... names) {
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            if (List.of(names).contains(simpleName(annotation.getAnnotationType()))) {
                return annotation;
            }
        }
        return null;
    }

    /** Null if it is not given, or if there is no annotation. */
    static ExpressionTree element(AnnotationTree annotation, String name) {
        for (ExpressionTree argument : annotation == null ? List.<ExpressionTree>of() : annotation.getArguments()) {
            if (argument instanceof AssignmentTree named) {
                if (named.getVariable().toString().equals(name)) {
                    return named.getExpression();
                }
            } else if (name.equals("value")) {
                return argument;
            }
        }
        return null;
    }

    /** The items of an element that is an array, whose braces may be left out around a single one. */
    static List<? extends ExpressionTree> items(ExpressionTree element) {
        if (element instanceof NewArrayTree array) {
            return array.getInitializers();
        }
        return element == null ? List.of() : List.of(element);
    }
}
