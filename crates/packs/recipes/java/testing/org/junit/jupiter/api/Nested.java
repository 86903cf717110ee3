package org.junit.jupiter.api;

/** Marks an inner class of tests. */
public @interface Nested {}
