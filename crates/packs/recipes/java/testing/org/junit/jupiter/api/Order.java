package org.junit.jupiter.api;

/** The place of a test in the list. */
public @interface Order {
    int value();
}
