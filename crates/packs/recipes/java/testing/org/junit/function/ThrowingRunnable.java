package org.junit.function;

/** Code that may throw anything. */
public interface ThrowingRunnable {
    void run() throws Throwable;
}
