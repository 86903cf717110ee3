package org.junit.jupiter.api.function;

/** Code that may throw anything. */
public interface Executable {
    void execute() throws Throwable;
}
