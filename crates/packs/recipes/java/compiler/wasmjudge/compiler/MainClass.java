package wasmjudge.compiler;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;

/** Chooses the class at which a program starts. */
final class MainClass {
    private static final Pattern ATTEMPT = Pattern.compile("(?i)\\b(?:void|int)\\s+(?:main|mian)\\s*\\(");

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

    /** The file and line of a method that was probably meant to be it. */
    static Optional<String> placeOfAttempt(List<JavaFileObject> sources) throws IOException {
        for (JavaFileObject source : sources) {
            String text = source.getCharContent(true).toString();
            Matcher attempt = ATTEMPT.matcher(text);
            if (!attempt.find()) continue;
            return Optional.of(source.getName() + ":" + text.substring(0, attempt.end()).lines().count());
        }
        return Optional.empty();
    }

    private static boolean isMain(Symbol member) {
        boolean isPublicAndStatic = member.isStatic() && (member.flags() & Flags.PUBLIC) != 0;
        return isPublicAndStatic && member.type.toString().equals("(java.lang.String[])void");
    }
}
