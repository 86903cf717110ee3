package org.junit.jupiter.api;

/** Runs last, even if the test failed. */
public @interface AfterAll {}
