package org.junit.jupiter.api;

/** Runs after each test, even one that failed. */
public @interface AfterEach {}
