package jdk.internal.wasm;

import java.util.ArrayList;

/** Type tests that are too long to be inline, classes' initialisation, and the classes of arrays. */
public final class Types {
    /** The collector does not look into classes, so what they point to is kept here too. */
    private static ArrayList<Object> kept;

    private Types() {}

    /** The type may be null, which is what the class of null reads as. */
    public static boolean isSubtype(Class<?> type, Class<?> other) {
        if (type == other) return true;
        if (type == null) return false;
        if (other.isInterface()) {
            int table = Raw.getInt(type.interfaces + (other.interfaceKey & type.interfaceMask));
            return Raw.getReference(table) == other;
        }
        if (other.componentType != null) return isSubtype(type.componentType, other.componentType);
        while (type != null && type != other) type = type.superclass;
        return type != null;
    }

    public static void checkStore(Object array, Object value) {
        if (value != null && value.getClass() != array.getClass().componentType) checkStoreSlowly(array, value);
    }

    private static void checkStoreSlowly(Object array, Object value) {
        if (!isSubtype(value.getClass(), array.getClass().componentType)) {
            throw new ArrayStoreException(value.getClass().getName());
        }
    }

    /** Whether a value matches a constant of a pattern switch. */
    public static boolean isNumber(Object value, int label) {
        return value instanceof Number number ? number.intValue() == label : value instanceof Character c && c == label;
    }

    public static void initializeSlowly(Class<?> type) {
        if (type.isInitialized) return;
        if (type.hasFailed) throw new NoClassDefFoundError("Could not initialize class " + type.getName());
        type.isInitialized = true;
        try {
            if (type.superclass != null) initializeSlowly(type.superclass);
            if (!type.isInterface()) initializeInterfaces(type);
            if (type.initializer != 0) Raw.call(type.initializer);
        } catch (Throwable failure) {
            type.isInitialized = false;
            type.hasFailed = true;
            throw failure instanceof Error error ? error : new ExceptionInInitializerError(failure);
        }
    }

    private static void initializeInterfaces(Class<?> type) {
        for (int entry = type.declaredInterfaces; Raw.getInt(entry) != 0; entry += 4) {
            initializeInterfaces(Raw.getClass(entry));
            if (Raw.getClass(entry).defaultMethods != 0) initializeSlowly(Raw.getClass(entry));
        }
    }

    public static Object[] enumConstants(Class<?> type) {
        if (type.enumConstants == null && type.values != 0) {
            initializeSlowly(type);
            type.enumConstants = keep((Object[]) Raw.callForObject(type.values));
        }
        return type.enumConstants;
    }

    /** The class of an array that no code names is a copy of `Object[]`, inside an array of bytes. */
    public static Class<?> arrayOf(Class<?> component) {
        if (component.arrayType == null) {
            String name = "[" + component.descriptorString().replace('/', '.');
            int size = Class.class.size + 4 * Class.TABLE_WORDS_OF_OBJECT;
            int address = Raw.address(keep(new byte[size])) + Raw.ELEMENTS;
            Raw.copy(address, Raw.address(Object[].class), size);
            Class<?> type = (Class<?>) Raw.object(address);
            type.name = keep(name);
            type.componentType = component;
            type.arrayType = null;
            component.arrayType = type;
        }
        return component.arrayType;
    }

    private static <T> T keep(T object) {
        if (kept == null) kept = new ArrayList<>();
        kept.add(object);
        return object;
    }
}
