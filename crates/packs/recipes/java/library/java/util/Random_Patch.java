package java.util;

import jdk.internal.wasm.Seeds;

class Random_Patch {
    // The JDK's initialiser is for serialisation, and for the method below.
    static {}

    private static long seedUniquifier() {
        return Seeds.next();
    }
}
