package jdk.internal.wasm;

final class Start_Patch {
    private static void warmUp() {}

    private static void callMain(String[] arguments) throws java.io.IOException {
        System.exit(wasmjudge.compiler.Main.run(arguments));
    }
}
