package org.junit.jupiter.api;

/** Chooses the order in which tests are listed. */
public @interface TestMethodOrder {
    Class<? extends MethodOrderer> value();
}
