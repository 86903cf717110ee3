package org.junit;

import org.junit.runners.MethodSorters;

/** Chooses the order in which tests are listed. */
public @interface FixMethodOrder {
    MethodSorters value() default MethodSorters.DEFAULT;
}
