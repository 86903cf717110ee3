package wasmjudge.compiler;

import com.sun.source.tree.ClassTree;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * Lists the tests in a file of JUnit tests, as JSON in the form of the core's `ListedSuite`.
 *
 * The student's code is not there yet, so all is decided by the look of the source, without types.
 */
final class Lister {
    private Lister() {}

    /** The arguments are the name of the suite's file and those of the starter's. Gives the exit status. */
    static int run(String[] args) {
        try {
            write(listing(new Suite(args[0]), Arrays.asList(args).subList(1, args.length)));
            return 0;
        } catch (SuiteMistake mistake) {
            write(mistake.getMessage());
            return 1;
        }
    }

    private static String listing(Suite suite, List<String> studentsFiles) {
        StringJoiner tests = new StringJoiner(",", "[", "]");
        for (SuiteTest test : TestFinder.testsIn(suite)) {
            TestStarter starter = new TestStarter(suite, test);
            TestCutter cutter = new TestCutter(suite.file, test, starter.factories());
            StringJoiner helpers = new StringJoiner(",", "[", "]");
            suite.helpersFor(cutter.usedNames()).forEach(helper -> helpers.add(quoted(helper.name)));
            String shared = ",\"line\":" + suite.file.line(test.method())
                    + ",\"source\":" + quoted(cutter.source(starter.declaration()))
                    + ",\"excerpt\":" + quoted(excerpt(suite.file, test))
                    + ",\"helpers\":" + helpers;
            starter.callsByName().forEach((name, call) ->
                    tests.add("{\"name\":" + quoted(name) + ",\"selector\":" + quoted(call) + shared + "}"));
        }
        // A class sees the others of its package without importing them.
        StringJoiner imports = new StringJoiner(",", "[", "]");
        for (String name : studentsFiles) {
            if (name.endsWith(Suite.EXTENSION)) {
                imports.add("[" + quoted(name.substring(0, name.lastIndexOf('.'))) + ",1]");
            }
        }
        return "{\"tests\":" + tests + ",\"imports\":" + imports + "}";
    }

    /** The test, after what sets it up. */
    private static String excerpt(SuiteFile file, SuiteTest test) {
        StringBuilder excerpt = new StringBuilder();
        for (ClassTree type : test.classes()) {
            for (Hook hook : List.of(Hook.BEFORE_ALL, Hook.BEFORE_EACH)) {
                hook.methodsIn(type).forEach(method -> excerpt.append(file.dedented(method)).append("\n\n"));
            }
        }
        return excerpt.append(file.dedented(test.method())).append('\n').toString();
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                quoted.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
            } else {
                quoted.append(letter);
            }
        }
        return quoted.append('"').toString();
    }

    private static void write(String result) {
        try (FileOutputStream file = new FileOutputStream(Suite.FOLDER + "result")) {
            file.write(result.getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
