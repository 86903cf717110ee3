package org.junit.jupiter.api;

/** Runs before the test class is instantiated. */
public @interface BeforeAll {}
