package wasmjudge.testing;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;

/**
 * Does one job on the student's code, and reports to the judge. The `main` that uses it is written by the judge.
 *
 * Its first argument is the token. For a snippet or a test, the rest are its number and the teacher's files' names.
 */
public final class Driver {
    static final String FOLDER = "usr/tests/";
    private static final List<String> OWN_CLASSES = List.of("wasmjudge.testing.", "org.junit.", "org.assertj.");

    private final String token;
    private final List<String> rest;

    public Driver(String[] args) {
        token = args[0];
        rest = Arrays.asList(args).subList(1, args.length);
        System.out.println(token);
    }

    /** Which of the program's snippets or tests to run. */
    public int job() {
        return Integer.parseInt(rest.getFirst());
    }

    public void call(ThrowingSupplier<Object> call) throws Throwable {
        try {
            report("returned", Json.of(call.get()));
        } catch (Throwable thrown) {
            throw withPlainTrace(thrown);
        }
    }

    public void snippet(Executable snippet) throws Throwable {
        try {
            snippet.execute();
        } catch (Throwable thrown) {
            throw withPlainTrace(thrown);
        }
    }

    public void test(Executable test) throws Throwable {
        try {
            test.execute();
        } catch (Throwable thrown) {
            if (!isFailedAssertion(withPlainTrace(thrown))) {
                throw thrown;
            }
            report("failed", thrown.getMessage() == null ? "The test failed" : thrown.getMessage());
            return;
        }
        report("passed", "");
    }

    /** One that the student's code throws is a crash like any other. */
    private static boolean isFailedAssertion(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        boolean isTeachers = frames.length == 0 || String.valueOf(frames[0].getFileName()).contains(FOLDER);
        return thrown instanceof Checks.Failure || (thrown instanceof AssertionError && isTeachers);
    }

    private void report(String word, String text) throws IOException {
        try (FileOutputStream file = new FileOutputStream(FOLDER + "result")) {
            file.write((token + " " + word + "\n" + text).getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Leaves out our frames, and gives the teacher's their folder, so that none is taken for the student's line. */
    private Throwable withPlainTrace(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
            List<StackTraceElement> kept = new ArrayList<>();
            for (StackTraceElement frame : link.getStackTrace()) {
                if (!isOwn(frame)) {
                    kept.add(rest.contains(frame.getFileName()) ? inFolder(frame) : frame);
                }
            }
            link.setStackTrace(kept.toArray(new StackTraceElement[0]));
        }
        return thrown;
    }

    private static boolean isOwn(StackTraceElement frame) {
        return "JudgeDriver.java".equals(frame.getFileName())
                || frame.getMethodName().contains("judge$")
                || OWN_CLASSES.stream().anyMatch(frame.getClassName()::startsWith);
    }

    private static StackTraceElement inFolder(StackTraceElement frame) {
        String path = "/" + FOLDER + frame.getFileName();
        return new StackTraceElement(frame.getClassName(), frame.getMethodName(), path, frame.getLineNumber());
    }
}
