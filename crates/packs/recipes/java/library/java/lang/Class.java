package java.lang;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import jdk.internal.wasm.Raw;
import jdk.internal.wasm.Types;

/** A class without reflection. The compiler's `objects.rs` fills in the fields, and puts its tables after them. */
public final class Class<T> implements java.io.Serializable {
    /** Enough for the listed superclasses and for the virtual methods of `Object`. */
    public static final int TABLE_WORDS_OF_OBJECT = 16;
    private static final int SYNTHETIC = 0x1000, ANNOTATION = 0x2000, ENUM = 0x4000, SUPER = 0x20;

    public String name;
    /** For a nested class, how much of the end of its name is its own. It is -1 for any other. */
    private int simpleNameLength;
    private int modifiers;
    public Class<?> superclass, componentType, arrayType;
    private Class<?> declaringClass, self;
    /** The address of a list that ends in 0. */
    public int declaredInterfaces;
    /** The bytes of an instance, or of an element. */
    public int size;
    /** The address of a list of the offsets of its references. For an array it is 1 if the elements are references. */
    public int references;
    public int interfaces, interfaceMask, interfaceKey;
    /** Entries of the table of functions. */
    public int initializer, values;
    /** 1 for an interface that has any. */
    public int defaultMethods;
    public Object[] enumConstants;
    public boolean isInitialized, hasFailed;

    private Class() {}

    static Class<?> getPrimitiveClass(String name) {
        Class<?>[] arrays = {
            boolean[].class, byte[].class, char[].class, short[].class,
            int[].class, long[].class, float[].class, double[].class,
        };
        for (Class<?> array : arrays) if (array.componentType.name.equals(name)) return array.componentType;
        return Raw.voidClass();
    }

    public String getName() {
        return name;
    }

    public String getSimpleName() {
        if (isArray()) return componentType.getSimpleName() + "[]";
        return name.substring(simpleNameLength < 0 ? name.lastIndexOf('.') + 1 : name.length() - simpleNameLength);
    }

    public String getTypeName() {
        return isArray() ? componentType.getTypeName() + "[]" : name;
    }

    public String getCanonicalName() {
        if (simpleNameLength < 0 && !isArray()) return name;
        Class<?> base = isArray() ? componentType : declaringClass;
        String start = base == null ? null : base.getCanonicalName();
        return start == null ? null : isArray() ? start + "[]" : start + "." + getSimpleName();
    }

    public String getPackageName() {
        if (isArray()) return componentType.getPackageName();
        return isPrimitive() ? "java.lang" : name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    public String descriptorString() {
        if (isArray()) return name.replace('.', '/');
        if (isPrimitive()) return arrayType == null ? "V" : arrayType.name.substring(1);
        return "L" + name.replace('.', '/') + ";";
    }

    public String toString() {
        return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + name;
    }

    public int getModifiers() {
        return modifiers & ~SUPER;
    }

    public boolean isInterface() {
        return (modifiers & Modifier.INTERFACE) != 0;
    }

    public boolean isArray() {
        return componentType != null;
    }

    public boolean isPrimitive() {
        return superclass == null && (Object) this != Object.class;
    }

    public boolean isEnum() {
        return (modifiers & ENUM) != 0 && superclass == Enum.class;
    }

    public boolean isRecord() {
        return superclass == Record.class;
    }

    public boolean isAnnotation() {
        return (modifiers & ANNOTATION) != 0;
    }

    public boolean isSynthetic() {
        return (modifiers & SYNTHETIC) != 0;
    }

    public boolean isAnonymousClass() {
        return simpleNameLength == 0;
    }

    public boolean isLocalClass() {
        return simpleNameLength > 0 && declaringClass == null;
    }

    public boolean isMemberClass() {
        return declaringClass != null;
    }

    /** Null stands for the JDK's own loader. */
    ClassLoader getClassLoader0() {
        return null;
    }

    public ClassLoader getClassLoader() {
        return null;
    }

    public boolean desiredAssertionStatus() {
        return false;
    }

    public boolean isInstance(Object object) {
        return object != null && Types.isSubtype(object.getClass(), this);
    }

    public boolean isAssignableFrom(Class<?> other) {
        return Types.isSubtype(java.util.Objects.requireNonNull(other), this);
    }

    @SuppressWarnings("unchecked")
    public T cast(Object object) {
        if (object == null || isInstance(object)) return (T) object;
        throw new ClassCastException("Cannot cast " + object.getClass().name + " to " + name);
    }

    @SuppressWarnings("unchecked")
    public <U> Class<? extends U> asSubclass(Class<U> other) {
        if (other.isAssignableFrom(this)) return (Class<? extends U>) this;
        throw new ClassCastException(toString());
    }

    @SuppressWarnings("unchecked")
    public Class<? super T> getSuperclass() {
        return isInterface() ? null : (Class<? super T>) superclass;
    }

    public Class<?>[] getInterfaces() {
        var list = new ArrayList<Class<?>>();
        for (int entry = declaredInterfaces; Raw.getInt(entry) != 0; entry += 4) list.add(Raw.getClass(entry));
        return list.toArray(new Class<?>[0]);
    }

    public Class<?> getDeclaringClass() {
        return declaringClass;
    }

    public Class<?> getComponentType() {
        return componentType;
    }

    public Class<?> componentType() {
        return componentType;
    }

    public Class<?> arrayType() {
        return Types.arrayOf(this);
    }

    public T[] getEnumConstants() {
        return isEnum() ? getEnumConstantsShared().clone() : null;
    }

    @SuppressWarnings("unchecked")
    T[] getEnumConstantsShared() {
        return (T[]) Types.enumConstants(this);
    }
}
