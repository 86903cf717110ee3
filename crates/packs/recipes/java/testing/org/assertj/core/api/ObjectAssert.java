package org.assertj.core.api;

import java.util.function.Function;

/** Assertions on a value of no special kind. */
public final class ObjectAssert<T> extends AbstractAssert<ObjectAssert<T>, T> {
    ObjectAssert(T actual) {
        super(actual);
    }

    public <P> ObjectAssert<P> extracting(Function<? super T, P> part) {
        return describing(new ObjectAssert<>(part.apply(present())));
    }

    public <P> ObjectAssert<T> returns(P expected, Function<? super T, P> part) {
        extracting(part).isEqualTo(expected);
        return this;
    }
}
