package java.io;

/** Many classes describe their serial form when they are initialised. Nothing reads it. */
public class ObjectStreamField {
    public ObjectStreamField(String name, Class<?> type) {}
}
