package java.lang;

abstract class Enum_Patch {
    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        if (!type.isEnum()) throw new IllegalArgumentException(type.getName() + " is not an enum class");
        if (name == null) throw new NullPointerException("Name is null");
        for (T constant : type.getEnumConstantsShared()) if (constant.name().equals(name)) return constant;
        throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
    }
}
