package org.junit.jupiter.params.provider;

/** A row with null, and one with an empty value. */
public @interface NullAndEmptySource {}
