package org.assertj.core.api;

/** Assertions on a class. */
public final class ClassAssert extends AbstractAssert<ClassAssert, Class<?>> {
    ClassAssert(Class<?> actual) {
        super(actual);
    }

    public ClassAssert isAssignableTo(Class<?> other) {
        return require(other.isAssignableFrom(present()), "to be a subtype of", other);
    }

    public ClassAssert isAssignableFrom(Class<?> other) {
        return require(present().isAssignableFrom(other), "to be a supertype of", other);
    }

    public ClassAssert hasSuperclass(Class<?> other) {
        return require(present().getSuperclass() == other, "to extend", other);
    }

    public ClassAssert isInterface() {
        return require(present().isInterface(), "to be an interface");
    }
}
