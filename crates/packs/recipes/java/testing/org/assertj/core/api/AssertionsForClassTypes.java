package org.assertj.core.api;

/** Another name for `Assertions`, which editors often import. */
public class AssertionsForClassTypes extends Assertions {}
