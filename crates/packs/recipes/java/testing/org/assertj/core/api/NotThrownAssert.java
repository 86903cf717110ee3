package org.assertj.core.api;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Requires that some code throws nothing. */
public final class NotThrownAssert {
    NotThrownAssert() {}

    public void isThrownBy(ThrowingCallable code) {
        Assertions.assertThatCode(code).doesNotThrowAnyException();
    }
}
