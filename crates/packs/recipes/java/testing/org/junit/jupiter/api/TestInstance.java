package org.junit.jupiter.api;

/** Changes nothing, since each test has a process of its own. */
public @interface TestInstance {
    Lifecycle value();

    enum Lifecycle { PER_CLASS, PER_METHOD }
}
