package org.junit.jupiter.params.provider;

/** A row with null. */
public @interface NullSource {}
