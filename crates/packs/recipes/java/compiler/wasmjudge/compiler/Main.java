package wasmjudge.compiler;

import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Options;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/** `javac OPTIONS --entry FILE SOURCES`, which writes class files and the name of the main class to `usr/classes`. */
public final class Main {
    private static final int FAILED = 1, MISUSED = 2;
    private static final Set<String> FLAGS = Set.of("-nowarn", "-Werror", "-deprecation", "-Xlint", "-parameters");
    /** They are followed by a value, and make no difference here. */
    private static final Set<String> IGNORED =
            Set.of("-encoding", "-source", "-target", "--source", "--target", "--release", "-d", "-cp", "-sourcepath");

    private Main() {}

    public static int run(String[] args) throws IOException {
        if (args.length > 0 && args[0].equals("--list-tests")) {
            return Lister.run(Arrays.copyOfRange(args, 1, args.length));
        }
        var options = new LinkedHashMap<String, String>();
        int next = 0;
        for (; !args[next].equals("--entry"); next++) {
            if (IGNORED.contains(args[next]) && !args[next + 1].equals("--entry")) {
                next++;
            } else if (!addOption(options, args[next])) {
                System.err.println("error: invalid flag: " + args[next]);
                return MISUSED;
            }
        }
        var sources = new ArrayList<JavaFileObject>();
        for (String path : Arrays.copyOfRange(args, next + 2, args.length)) {
            SourceFile source = SourceFile.read(path);
            long badLine = source.lineWithBadBytes();
            if (badLine > 0) {
                System.err.println(path + ":" + badLine + ": error: " + Sources.SAVE_AS_UTF_8);
                return FAILED;
            }
            sources.add(source);
        }
        return compile(options, args[next + 1], sources);
    }

    private static boolean addOption(Map<String, String> options, String option) {
        if (option.startsWith("-Xlint:")) {
            options.put("-Xlint:", "-Xlint:");
            for (String kind : option.substring("-Xlint:".length()).split(",")) options.put("-Xlint:" + kind, option);
            return true;
        }
        if (option.equals("-deprecation")) addOption(options, "-Xlint:deprecation");
        options.put(option, option);
        return FLAGS.contains(option);
    }

    private static int compile(Map<String, String> options, String entry, List<JavaFileObject> sources)
            throws IOException {
        var messages = new PrintWriter(System.err);
        Context context = context(options, messages);
        JavaCompiler compiler = JavaCompiler.instance(context);
        compiler.compile(com.sun.tools.javac.util.List.from(sources), List.of(), null, List.of());
        messages.flush();
        if (compiler.errorCount() > 0) return FAILED;
        String main = MainClass.find(context, entry);
        if (main == null) {
            String place = MainClass.placeOfAttempt(sources).orElse(entry + ":1");
            System.err.println(place + ": error: no class has the method public static void main(String[] args)");
            return FAILED;
        }
        try (var file = Files.create("main")) {
            file.write(main.getBytes());
        }
        return 0;
    }

    static Context context(Map<String, String> options, PrintWriter messages) {
        var context = new Context();
        context.put(JavaFileManager.class, new Files());
        // The names of variables go into the messages about nulls.
        Options.instance(context).put("-g", "-g");
        options.forEach(Options.instance(context)::put);
        Log.preRegister(context, messages);
        return context;
    }
}
