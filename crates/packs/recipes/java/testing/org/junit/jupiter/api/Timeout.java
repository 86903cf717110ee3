package org.junit.jupiter.api;

import java.util.concurrent.TimeUnit;

/** Fails a test that ends later than this. */
public @interface Timeout {
    long value();

    TimeUnit unit() default TimeUnit.SECONDS;

    ThreadMode threadMode() default ThreadMode.INFERRED;

    enum ThreadMode { INFERRED, SAME_THREAD, SEPARATE_THREAD }
}
