package org.junit;

/** Runs last, even if the test failed. */
public @interface AfterClass {}
