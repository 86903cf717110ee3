package java.lang.reflect;

import jdk.internal.wasm.Heap;
import jdk.internal.wasm.Raw;

final class Array_Patch {
    private static Object newArray(Class<?> component, int length) {
        if (component == void.class) throw new IllegalArgumentException();
        return Heap.newArray(component.arrayType(), length);
    }

    private static Object multiNewArray(Class<?> type, int[] lengths) {
        if (type == void.class || lengths.length == 0) throw new IllegalArgumentException();
        for (int i = 0; i < lengths.length; i++) type = type.arrayType();
        return Heap.newArrays(type, lengths);
    }

    public static int getLength(Object array) {
        if (!array.getClass().isArray()) throw new IllegalArgumentException("Argument is not an array");
        return Raw.getInt(Raw.address(array) + Raw.LENGTH);
    }

    public static Object get(Object array, int index) {
        return switch (array) {
            case Object[] objects -> objects[index];
            case boolean[] booleans -> booleans[index];
            case byte[] bytes -> bytes[index];
            case char[] chars -> chars[index];
            case short[] shorts -> shorts[index];
            case int[] ints -> ints[index];
            case long[] longs -> longs[index];
            case float[] floats -> floats[index];
            case double[] doubles -> doubles[index];
            default -> throw new IllegalArgumentException("Argument is not an array");
        };
    }

    public static void set(Object array, int index, Object value) {
        switch (array) {
            case Object[] objects when value == null || array.getClass().getComponentType().isInstance(value) ->
                objects[index] = value;
            case boolean[] booleans when value instanceof Boolean it -> booleans[index] = it;
            case byte[] bytes when value instanceof Byte it -> bytes[index] = it;
            case char[] chars when value instanceof Character it -> chars[index] = it;
            case short[] shorts when value instanceof Short it -> shorts[index] = it;
            case int[] ints when value instanceof Integer it -> ints[index] = it;
            case long[] longs when value instanceof Long it -> longs[index] = it;
            case float[] floats when value instanceof Float it -> floats[index] = it;
            case double[] doubles when value instanceof Double it -> doubles[index] = it;
            default -> throw new IllegalArgumentException("argument type mismatch");
        }
    }
}
