package org.junit.runners;

/** The orders in which tests can be listed. */
public enum MethodSorters { NAME_ASCENDING, JVM, DEFAULT }
