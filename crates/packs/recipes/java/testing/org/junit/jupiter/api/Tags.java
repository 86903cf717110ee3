package org.junit.jupiter.api;

/** Several labels. */
public @interface Tags {
    Tag[] value();
}
