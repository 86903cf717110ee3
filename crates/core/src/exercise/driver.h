/* What the drivers of C and C++ share. Arguments come as words of eight bytes, and the result goes back as JSON. */

#include <stdio.h>

static FILE *judge_file;

static void judge_open_arguments(void) { judge_file = fopen("/usr/tests/arguments", "rb"); }

static long long judge_integer(void) {
    long long value = 0;
    fread(&value, sizeof value, 1, judge_file);
    return value;
}

static double judge_real(void) {
    double value = 0;
    fread(&value, sizeof value, 1, judge_file);
    return value;
}

static char *judge_text(long long *size) {
    long long length = judge_integer();
    char *text = (char *)__builtin_calloc(length + 1, 1);
    fread(text, 1, length, judge_file);
    if (size) *size = length;
    return text;
}

static void judge_open_result(const char *token) {
    judge_file = fopen("/usr/tests/result", "wb");
    fprintf(judge_file, "%s returned\n", token);
}

static void judge_put(const char *text) { fputs(text, judge_file); }
static void judge_put_integer(long long value) { fprintf(judge_file, "%lld", value); }
static void judge_put_unsigned(unsigned long long value) { fprintf(judge_file, "%llu", value); }
static void judge_put_real(double value) { fprintf(judge_file, "%.17e", value); }

static void judge_put_text(const char *text, long long size) {
    const char *end = text + size;
    putc('"', judge_file);
    for (; text < end; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') fprintf(judge_file, "\\u%04x", *text);
        else putc(*text, judge_file);
    }
    putc('"', judge_file);
}

static void judge_put_string(const char *text) {
    if (text) judge_put_text(text, __builtin_strlen(text));
    else judge_put("null");
}

#ifndef __cplusplus

#define JUDGE_MAKE(pointer, count) pointer = __builtin_calloc(count, sizeof *(pointer))

/* A function that returns nothing still compiles, so that the student can be told to return and not to print. */
#define JUDGE_CALL(call, stand_in) \
    enum { judge_is_void = __builtin_types_compatible_p(__typeof__(call), void) }; \
    __auto_type judge_returned = __builtin_choose_expr(judge_is_void, (call, stand_in), call); \
    judge_open_result(judge_words[1]);

#define JUDGE_PUT_NUMBER(value) \
    _Generic((value), \
        float: judge_put_real, double: judge_put_real, long double: judge_put_real, \
        unsigned long: judge_put_unsigned, unsigned long long: judge_put_unsigned, \
        default: judge_put_integer)(value)

#endif
