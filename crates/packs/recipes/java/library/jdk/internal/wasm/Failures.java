package jdk.internal.wasm;

/** Throwing, and the exceptions that the virtual machine itself makes. */
public final class Failures {
    private static Throwable thrown;
    /** Given up when memory runs out, so that the error can be made and printed. */
    private static byte[] reserve;
    private static OutOfMemoryError lastResort;

    private Failures() {}

    static void setUp() {
        reserve = new byte[128 << 10];
        lastResort = new OutOfMemoryError("Java heap space");
        lastResort.setStackTrace(new StackTraceElement[0]);
    }

    public static void raise(Throwable exception) {
        raiseSlowly(exception);
    }

    private static void raiseSlowly(Throwable exception) {
        thrown = exception;
        Raw.unwind();
    }

    public static Throwable caught() {
        return thrown;
    }

    public static void stackOverflow() {
        throw new StackOverflowError();
    }

    public static void nullPointer() {
        nullPointerSlowly();
    }

    private static void nullPointerSlowly() {
        throw new NullPointerException(StackTraces.messageForNull());
    }

    public static void badIndex(Object array, int index) {
        badIndexSlowly(array, index);
    }

    private static void badIndexSlowly(Object array, int index) {
        if (array == null) nullPointerSlowly();
        int length = Raw.getInt(Raw.address(array) + Raw.LENGTH);
        throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    public static void divisionByZero() {
        divisionByZeroSlowly();
    }

    private static void divisionByZeroSlowly() {
        throw new ArithmeticException("/ by zero");
    }

    public static void badCast(Object object, Class<?> wanted) {
        badCastSlowly(object.getClass(), wanted);
    }

    private static void badCastSlowly(Class<?> type, Class<?> wanted) {
        String name = type.getName(), other = wanted.getName(), home = home(type), otherHome = home(wanted);
        String where = home.equals(otherHome)
                ? name + " and " + other + " are in " + home
                : name + " is in " + home + "; " + other + " is in " + otherHome;
        throw new ClassCastException("class " + name + " cannot be cast to class " + other + " (" + where + ")");
    }

    private static String home(Class<?> type) {
        while (type.isArray()) type = type.getComponentType();
        boolean isOfJdk = type.isPrimitive() || StackTraces.isOfJdk(type.getName());
        return isOfJdk ? "module java.base of loader 'bootstrap'" : "unnamed module of loader 'app'";
    }

    public static Throwable unavailable(String name) {
        return new NoClassDefFoundError(name + " is not available here");
    }

    static OutOfMemoryError outOfMemory() {
        if (reserve == null) return lastResort;
        reserve = null;
        return new OutOfMemoryError("Java heap space");
    }
}
