package org.junit.jupiter.api;

/** The orders in which tests can be listed. All but the first two keep that of the file. */
public interface MethodOrderer {
    interface OrderAnnotation extends MethodOrderer {}

    interface MethodName extends MethodOrderer {}

    interface DisplayName extends MethodOrderer {}

    interface Random extends MethodOrderer {}
}
