/* scanf, working on the stream's buffer. It also takes %I64d, but not %1$d, %ms or wide strings. */
#include <judge/stream.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>

#include "runtime.h"

/* Enough for the largest long double in full. Later digits of a number are dropped. */
enum { LONGEST_FLOAT = 5000 };

typedef struct {
    Stream *stream;
    /* How many characters have been taken, and how many may have been at the end of this field. */
    size_t taken, limit;
} Scanner;

INLINE int peek(Scanner *in) { return in->taken < in->limit ? stream_peek(in->stream) : EOF; }
INLINE char take(Scanner *in) { return in->taken++, *in->stream->next_in++; }

INLINE void skip_space(Scanner *in) {
    while (is_space(stream_peek(in->stream))) take(in);
}

INLINE bool scan_integer(Scanner *in, unsigned base, bool is_signed, u64 *result) {
    int c = peek(in);
    bool is_negative = c == '-', has_digit = false, is_huge = false;
    if (is_negative || c == '+') take(in), c = peek(in);
    if (base != 10 && c == '0') {
        take(in), has_digit = true;
        if (base != 8 && (peek(in) | 32) == 'x') take(in), base = 16;
        else if (!base) base = 8;
    }
    if (!base) base = 10;
    u64 value = 0;
    for (unsigned digit; (digit = digit_value(peek(in))) < base; take(in), has_digit = true) {
        if (RARELY(value >> 59)) is_huge |= value > (UINT64_MAX - digit) / base;
        value = value * base + digit;
    }
    /* As strtoll and strtoull do. */
    if (is_signed && (is_huge || value > INT64_MAX)) *result = is_negative ? INT64_MIN : INT64_MAX;
    else *result = is_huge ? UINT64_MAX : is_negative ? -value : value;
    return has_digit;
}

/* Whether `c` can follow the part of a number that is in `text`. */
static bool continues_float(const char *text, int length, int c, bool has_point, bool has_power) {
    int sign = length && (*text == '-' || *text == '+'), last = length ? text[length - 1] | 32 : 0;
    int first = length > sign ? text[sign] | 32 : c | 32;
    if (first == 'i' || first == 'n') return (c | 32) == (first == 'i' ? "infinity" : "nan")[length - sign];
    bool is_hex = length > sign + 1 && (text[sign + 1] | 32) == 'x';
    char power = is_hex ? 'p' : 'e';
    if (c == '-' || c == '+') return !length || last == power;
    if (has_power) return is_digit(c);
    if (c == '.') return !has_point;
    if ((c | 32) == 'x') return length == sign + 1 && last == '0';
    return (c | 32) == power ? length > sign : digit_value(c) < (is_hex ? 16 : 10);
}

__attribute__((noinline)) static bool scan_float(Scanner *scanner, Length kind, void *place) {
    Scanner in = *scanner;
    char text[LONGEST_FLOAT + 16], *end;
    int length = 0;
    bool has_point = false, has_power = false, is_hex = false, is_word = false;
    for (int c; (c = peek(&in)) != EOF; take(&in)) {
        if (!is_digit(c) || is_word) {
            if (c <= ' ' || !continues_float(text, length, c, has_point, has_power)) break;
            is_word |= (c | 32) == 'i' || (c | 32) == 'n';
            is_hex |= (c | 32) == 'x';
            has_point |= c == '.';
            has_power |= (c | 32) == (is_hex ? 'p' : 'e');
        }
        if (length < (has_power ? LONGEST_FLOAT + 15 : LONGEST_FLOAT)) text[length++] = c;
    }
    *scanner = in;
    text[length] = 0;
    union { float plain; double wide; long double quad; } value;
    if (kind == LONG) value.wide = strtod(text, &end);
    else if (kind > LONG) value.quad = strtold(text, &end);
    else value.plain = strtof(text, &end);
    if (end != text) memcpy(place, &value, kind == LONG ? 8 : kind > LONG ? 16 : 4);
    return end != text;
}

/* Reads the set of a %[ conversion, and returns what follows it. */
__attribute__((noinline)) static const char *parse_set(const char *format, bool *is_member) {
    bool is_inverted = *format == '^';
    memset(is_member, is_inverted, 256);
    const unsigned char *first = (const unsigned char *)format + is_inverted, *at = first;
    for (; *at && (*at != ']' || at == first); at++) {
        bool is_range = *at == '-' && at != first && at[1] != ']' && at[1] >= at[-1];
        for (int c = is_range ? at[-1] : *at; c <= (is_range ? at[1] : *at); c++) is_member[c] = !is_inverted;
    }
    return (const char *)at + !!*at;
}

INLINE bool scan_text(Scanner *in, char letter, const bool *is_member, char *place, bool is_kept) {
    size_t start = in->taken;
    for (int c; (c = peek(in)) != EOF && (letter == 's' ? !is_space(c) : letter == 'c' || is_member[c]); take(in))
        if (is_kept) *place++ = c;
    if (is_kept && letter != 'c' && in->taken != start) *place = 0;
    return in->taken != start;
}

REPLACEABLE int vfscanf(FILE *file, const char *format, va_list args) {
    Scanner in = {(Stream *)file, 0, 0};
    int stored = 0;
    long double nowhere;
    while (*format) {
        char letter = *format++;
        if (is_space(letter)) {
            skip_space(&in);
            continue;
        }
        if (letter != '%' || *format == '%') {
            if (letter == '%') format++, skip_space(&in);
            int c = stream_peek(in.stream);
            if (c != (unsigned char)letter) return c == EOF && !stored ? EOF : stored;
            take(&in);
            continue;
        }
        bool is_ignored = *format == '*', is_member[256], is_read;
        size_t width = 0;
        for (format += is_ignored; is_digit(*format); format++) width = width * 10 + *format - '0';
        Length length = parse_length(&format);
        if (!(letter = *format++)) break;
        /* A null pointer is written through, like any other. */
        void *place = is_ignored ? &nowhere : va_arg(args, void *);
        if (letter == 'n') {
            store_integer(place, length, in.taken);
            continue;
        }
        if (letter != 'c' && letter != '[') skip_space(&in);
        if (stream_peek(in.stream) == EOF) return stored ? stored : EOF;
        in.limit = width ? in.taken + width : letter == 'c' ? in.taken + 1 : SIZE_MAX;
        unsigned base = 10;
        u64 value;
        switch (letter) {
        case 'i': case 'o': case 'x': case 'X': case 'p':
            base = letter == 'i' ? 0 : letter == 'o' ? 8 : 16;
            __attribute__((fallthrough));
        case 'd': case 'u':
            is_read = scan_integer(&in, base, letter == 'd' || letter == 'i', &value);
            if (is_read) store_integer(place, letter == 'p' ? LONG : length, value);
            break;
        case '[':
            format = parse_set(format, is_member);
            __attribute__((fallthrough));
        case 's': case 'c':
            is_read = length != LONG && scan_text(&in, letter, is_member, place, !is_ignored);
            break;
        case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A': {
            Scanner copy = in; /* Keeps `in` in registers. */
            is_read = scan_float(&copy, length, place);
            in = copy;
            break;
        }
        default: is_read = false;
        }
        if (!is_read) break;
        stored += !is_ignored;
    }
    return stored;
}

REPLACEABLE int vsscanf(const char *text, const char *format, va_list args) {
    Stream stream = {.flags = STREAM_AT_END, .next_in = (char *)text, .end_in = (char *)text + strlen(text)};
    return vfscanf((FILE *)&stream, format, args);
}
