package org.junit.jupiter.params.provider;

/** A row with an empty string, array or collection. */
public @interface EmptySource {}
