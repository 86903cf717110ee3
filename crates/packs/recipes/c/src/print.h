/* What the integer and floating-point halves of printf share. */
#pragma once

#include <judge/stream.h>

#include "runtime.h"

typedef struct {
    Stream *stream;
    size_t total;
} Printer;

typedef struct {
    bool left, zeros, alternate;
    /* What stands for the sign of a positive number: '+', ' ' or nothing. */
    char positive;
    char letter;
    int width;
    /* Negative if there is none. */
    int precision;
} Conversion;

void __judge_put(Printer *, const char *text, size_t length);
void __judge_repeat(Printer *, char c, int count);
/* Writes all that precedes a field's body, and returns how many blanks must follow it. */
int __judge_open_field(Printer *, const Conversion *, const char *prefix, int prefix_length, int body_length);
/* `bits` are those of an IEEE number with this many of fraction and exponent. */
void __judge_print_float(Printer *, const Conversion *, u128 bits, int fraction_bits, int exponent_bits);
