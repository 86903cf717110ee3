package wasmjudge.compiler;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.Set;

/** The names by which some code may mean a declaration of the suite. */
final class UsedNames extends TreeScanner<Void, Void> {
    /** Those that stand alone, or after `this` or one of the owners. */
    final Set<String> plain = new HashSet<>();
    /** Those of them that are called without a receiver. */
    final Set<String> called = new HashSet<>();
    private final Set<String> owners;

    /** After any other name than the `owners`, a member is the student's or the library's. */
    UsedNames(Set<String> owners) {
        this.owners = owners;
    }

    static UsedNames in(Tree tree) {
        UsedNames names = new UsedNames(Set.of());
        names.scan(tree, null);
        return names;
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void nothing) {
        plain.add(identifier.getName().toString());
        return null;
    }

    @Override
    public Void visitImport(ImportTree declaration, Void nothing) {
        for (Tree part = declaration.getQualifiedIdentifier(); part instanceof MemberSelectTree select; ) {
            plain.add(select.getIdentifier().toString());
            part = select.getExpression();
        }
        return null;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
        if (call.getMethodSelect() instanceof IdentifierTree name) {
            called.add(name.getName().toString());
        }
        return super.visitMethodInvocation(call, nothing);
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree select, Void nothing) {
        addIfOwned(select.getExpression(), select.getIdentifier());
        return super.visitMemberSelect(select, nothing);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree reference, Void nothing) {
        addIfOwned(reference.getQualifierExpression(), reference.getName());
        return super.visitMemberReference(reference, nothing);
    }

    private void addIfOwned(Tree receiver, CharSequence member) {
        if (receiver instanceof IdentifierTree || receiver instanceof MemberSelectTree) {
            String name = Syntax.simpleName(receiver);
            if (name.equals("this") || name.equals("super") || owners.contains(name)) {
                plain.add(member.toString());
            }
        }
    }
}
