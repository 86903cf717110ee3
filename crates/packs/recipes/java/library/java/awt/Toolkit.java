package java.awt;

/** The classes of shapes and colours load native code through this. They need none of it. */
public abstract class Toolkit {
    static void loadLibraries() {}
}
