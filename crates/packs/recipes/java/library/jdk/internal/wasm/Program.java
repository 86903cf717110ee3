package jdk.internal.wasm;

/** What the compiler tells the runtime of a module. It is the first object in the module's data. */
final class Program {
    /** Of the library: the classes that have initialisers. */
    Class<?>[] classes;

    Class<?> mainClass;
    int main;
    byte[] sites;
    String[] literals;
    int watched;

    static Program library() {
        return (Program) Raw.object(MemoryMap.libraryData());
    }

    /** Null in a module that runs by itself. */
    static Program current() {
        return Raw.getInt(MemoryMap.programData()) == 0 ? null : (Program) Raw.object(MemoryMap.programData());
    }
}
