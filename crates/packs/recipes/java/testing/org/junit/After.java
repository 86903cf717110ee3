package org.junit;

/** Runs after each test, even one that failed. */
public @interface After {}
