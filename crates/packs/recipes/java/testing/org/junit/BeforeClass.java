package org.junit;

/** Runs before the test class is instantiated. */
public @interface BeforeClass {}
