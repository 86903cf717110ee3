package wasmjudge.compiler;

/** What is wrong with a suite. The message starts with the name of a file and a line. */
final class SuiteMistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    SuiteMistake(String message) {
        super(message);
    }
}
