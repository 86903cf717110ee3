package java.lang;

import jdk.internal.wasm.Raw;

final class StrictMath_Patch {
    public static double sqrt(double a) {
        return Raw.sqrt(a);
    }

    public static double floor(double a) {
        return Raw.floor(a);
    }

    public static double ceil(double a) {
        return Raw.ceil(a);
    }

    public static double rint(double a) {
        return Raw.nearest(a);
    }

    public static double random() {
        return Math.random();
    }
}
