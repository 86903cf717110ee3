package java.lang.invoke;

/** Only what the library needs to make its handles of fields. */
public final class MethodHandles {
    private MethodHandles() {}

    public static Lookup lookup() {
        return new Lookup();
    }

    public static final class Lookup {
        /** The compiler puts the field's offset in place of its name. */
        public VarHandle findVarHandle(Class<?> owner, int offset, Class<?> type) {
            return new VarHandle(offset);
        }

        public Class<?> ensureInitialized(Class<?> type) throws IllegalAccessException {
            jdk.internal.wasm.Types.initializeSlowly(type);
            return type;
        }
    }
}
