package org.assertj.core.api;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import wasmjudge.testing.Checks;

/** The type that some code is about to be required to throw. */
public final class ThrowableTypeAssert<T extends Throwable> {
    private final Class<? extends T> type;
    private String description;

    ThrowableTypeAssert(Class<? extends T> type) {
        this.type = type;
    }

    public ThrowableTypeAssert<T> as(String text, Object... values) {
        description = values.length == 0 ? text : String.format(text, values);
        return this;
    }

    public ThrowableAssertAlternative<T> isThrownBy(ThrowingCallable code) {
        return new ThrowableAssertAlternative<T>(Checks.throwing(type, code::call, description)).as(description);
    }
}
