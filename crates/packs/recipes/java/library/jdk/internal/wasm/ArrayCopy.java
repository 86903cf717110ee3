package jdk.internal.wasm;

/** `System.arraycopy`, with HotSpot's messages. */
public final class ArrayCopy {
    private ArrayCopy() {}

    public static void copy(Object from, int fromIndex, Object to, int toIndex, int length) {
        Class<?> type = from.getClass();
        boolean isPlain = type == to.getClass() && type.componentType != null;
        if (!isPlain || !fits(from, fromIndex, length) || !fits(to, toIndex, length)) {
            checkSlowly(from, fromIndex, to, toIndex, length);
        }
        int size = type.size;
        Raw.copy(Wasi.elements(to) + toIndex * size, Wasi.elements(from) + fromIndex * size, length * size);
    }

    private static int length(Object array) {
        return Raw.getInt(Raw.address(array) + Raw.LENGTH);
    }

    private static boolean fits(Object array, int index, int length) {
        return (index | length) >= 0 && length <= length(array) - index;
    }

    private static void checkSlowly(Object from, int fromIndex, Object to, int toIndex, int length) {
        Class<?> source = elementType(from, "source"), target = elementType(to, "destination");
        if (source != target && (source.isPrimitive() || target.isPrimitive())) {
            String types = kind(source) + "[] into " + kind(target) + "[]";
            throw new ArrayStoreException("arraycopy: type mismatch: can not copy " + types);
        }
        if (fromIndex < 0) throw outside("source", fromIndex, from);
        if (toIndex < 0) throw outside("destination", toIndex, to);
        if (length < 0) throw new ArrayIndexOutOfBoundsException("arraycopy: length " + length + " is negative");
        if (!fits(from, fromIndex, length)) throw outside("last source", (long) fromIndex + length, from);
        if (!fits(to, toIndex, length)) throw outside("last destination", (long) toIndex + length, to);
        if (target.isAssignableFrom(source)) return;
        for (int i = 0; i < length; i++) {
            Object element = ((Object[]) from)[fromIndex + i];
            if (element != null && !target.isInstance(element)) {
                throw new ArrayStoreException("arraycopy: element type mismatch: can not cast one of the elements of "
                        + source.getName() + "[] to the type of the destination array, " + target.getName());
            }
            ((Object[]) to)[toIndex + i] = element;
        }
    }

    private static Class<?> elementType(Object array, String side) {
        Class<?> type = array.getClass();
        if (type.isArray()) return type.getComponentType();
        throw new ArrayStoreException("arraycopy: " + side + " type " + type.getName() + " is not an array");
    }

    private static String kind(Class<?> element) {
        return element.isPrimitive() ? element.getName() : "object array";
    }

    private static RuntimeException outside(String side, long index, Object array) {
        String shape = kind(array.getClass().getComponentType()) + "[" + length(array) + "]";
        String message = "arraycopy: " + side + " index " + index + " out of bounds for " + shape;
        return new ArrayIndexOutOfBoundsException(message);
    }
}
