package wasmjudge.compiler;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Names;
import java.util.ArrayList;
import java.util.Comparator;

/** Chooses the class at which a program starts. */
final class MainClass {
    private MainClass() {}

    /** Its binary name, or null. Classes of the entry file come first, then public ones, then one called Main. */
    static String find(Context context, String entry) {
        var candidates = new ArrayList<ClassSymbol>();
        for (ClassSymbol type : Symtab.instance(context).getAllClasses()) {
            if (!(type.sourcefile instanceof SourceFile) || type.members_field == null) continue;
            Symbol main = type.members_field.findFirst(Names.instance(context).main, MainClass::isMain);
            if (main != null) candidates.add(type);
        }
        candidates.sort(Comparator.comparing((ClassSymbol type) -> !type.sourcefile.getName().equals(entry))
                .thenComparing(ClassSymbol::isInner)
                .thenComparing(type -> (type.flags() & Flags.PUBLIC) == 0)
                .thenComparing(type -> !type.name.contentEquals("Main"))
                .thenComparing(type -> type.flatname.toString()));
        return candidates.isEmpty() ? null : candidates.get(0).flatname.toString();
    }

    private static boolean isMain(Symbol member) {
        boolean isPublicAndStatic = member.isStatic() && (member.flags() & Flags.PUBLIC) != 0;
        return isPublicAndStatic && member.type.toString().equals("(java.lang.String[])void");
    }
}
