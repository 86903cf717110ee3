package org.junit.jupiter.api;

import java.lang.annotation.Repeatable;

/** Labels a test for its reader. */
@Repeatable(Tags.class)
public @interface Tag {
    String value();
}
