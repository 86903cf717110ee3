package java.lang;

final class String_Patch {
    public String intern() {
        return jdk.internal.wasm.Interned.of((String) (Object) this);
    }
}
