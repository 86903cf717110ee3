package org.junit.jupiter.api;

/** Describes a test to its reader. */
public @interface DisplayName {
    String value();
}
