/* printf, in one pass and with glibc's output. It also takes %I64d, but not %1$d. */
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <wchar.h>

#include "print.h"

void __judge_put(Printer *printer, const char *text, size_t length) {
    printer->total += length;
    if (length) stream_write(printer->stream, text, length);
}

void __judge_repeat(Printer *printer, char c, int count) {
    char run[16];
    __builtin_memset(run, c, sizeof run);
    for (; count > 0; count -= 16) __judge_put(printer, run, count < 16 ? count : 16);
}

int __judge_open_field(Printer *printer, const Conversion *how, const char *prefix, int prefix_length,
                       int body_length) {
    int room = how->width - prefix_length - body_length;
    if (room > 0 && !how->left && !how->zeros) __judge_repeat(printer, ' ', room);
    if (prefix_length) __judge_put(printer, prefix, prefix_length);
    if (room > 0 && !how->left && how->zeros) __judge_repeat(printer, '0', room);
    return how->left ? room : 0;
}

static void print_text(Printer *printer, Conversion *how, const char *text, size_t length) {
    how->zeros = false;
    int after = how->width ? __judge_open_field(printer, how, "", 0, length) : 0;
    __judge_put(printer, text, length);
    if (after > 0) __judge_repeat(printer, ' ', after);
}

__attribute__((noinline)) static bool print_wide_text(Printer *printer, Conversion *how, const wchar_t *text) {
    char bytes[MB_LEN_MAX];
    size_t length = 0, count = 0;
    for (size_t more; text[count]; length += more, count++) {
        if ((more = wcrtomb(bytes, text[count], 0)) == (size_t)-1) return false;
        if (length + more > (size_t)how->precision) break;
    }
    how->zeros = false;
    int after = __judge_open_field(printer, how, "", 0, length);
    while (count--) __judge_put(printer, bytes, wcrtomb(bytes, *text++, 0));
    __judge_repeat(printer, ' ', after);
    return true;
}

static void print_integer(Printer *printer, Conversion *how, u64 value, bool is_signed) {
    char buffer[24], *end = buffer + sizeof buffer, prefix[2] = {how->positive, how->letter};
    unsigned base = (how->letter | 32) == 'x' ? 16 : how->letter == 'o' ? 8 : 10;
    if (is_signed && (int64_t)value < 0) value = -value, prefix[0] = '-';
    int prefix_length = is_signed && prefix[0];
    char *digits = value || how->precision ? __judge_digits(end, value, base, how->letter == 'X') : end;
    if (!how->width && how->precision < 0 && !how->alternate) {
        if (prefix_length) *--digits = prefix[0];
        return __judge_put(printer, digits, end - digits);
    }
    int length = end - digits, zeros = how->precision > length ? how->precision - length : 0;
    if (how->alternate && base == 16 && value) prefix[0] = '0', prefix_length = 2;
    if (how->alternate && base == 8 && !zeros && (value || !length)) zeros = 1;
    if (how->precision >= 0) how->zeros = false;
    int after = __judge_open_field(printer, how, prefix, prefix_length, zeros + length);
    __judge_repeat(printer, '0', zeros);
    __judge_put(printer, digits, length);
    __judge_repeat(printer, ' ', after);
}

/* See <judge/whole_arguments.h> for `is_whole`. */
INLINE u64 next_integer(va_list *args, bool is_whole, Length length) {
    return is_whole || length >= LONG ? va_arg(*args, u64) : va_arg(*args, u32);
}

INLINE int parse_count(const char **format, bool is_whole, va_list *args) {
    int count = 0;
    if (**format == '*') {
        ++*format;
        return next_integer(args, is_whole, PLAIN);
    }
    for (; is_digit(**format); ++*format) count = count < INT_MAX / 20 ? count * 10 + **format - '0' : count;
    return count;
}

INLINE Conversion parse_conversion(const char **format, bool is_whole, va_list *args) {
    Conversion how = {.precision = -1};
    if (**format >= 'A') return how;
    for (;; ++*format) {
        char flag = **format;
        if (flag == '-') how.left = true;
        else if (flag == '0') how.zeros = true;
        else if (flag == '#') how.alternate = true;
        else if (flag == '+' || flag == ' ') how.positive = how.positive == '+' ? '+' : flag;
        else if (flag != '\'') break;
    }
    how.width = parse_count(format, is_whole, args);
    if (how.width < 0) how.left = true, how.width = -how.width;
    if (**format == '.') {
        ++*format;
        how.precision = parse_count(format, is_whole, args);
    }
    return how;
}

static int print(bool is_whole, FILE *file, const char *format, va_list args) {
    Printer printer = {(Stream *)file, 0};
    for (;;) {
        const char *start = format;
        while (*format && *format != '%') format++;
        if (format != start) __judge_put(&printer, start, format - start);
        if (!*format) return printer.stream->flags & STREAM_FAILED ? -1 : (int)printer.total;
        start = format++;
        Conversion how = parse_conversion(&format, is_whole, &args);
        Length length = parse_length(&format);
        if (!(how.letter = *format++)) return -1;
        switch (how.letter) {
        case 'd': case 'i': case 'u': case 'o': case 'x': case 'X': {
            bool is_signed = how.letter == 'd' || how.letter == 'i';
            u64 value = next_integer(&args, is_whole, length);
            int unused = length == CHAR ? 56 : length == SHORT ? 48 : length == PLAIN ? 32 : 0;
            value = is_signed ? (u64)((int64_t)(value << unused) >> unused) : value << unused >> unused;
            print_integer(&printer, &how, value, is_signed);
            break;
        }
        case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A':
            if (length >= LONG_LONG)
                __judge_print_float(&printer, &how, x87_bits(va_arg(args, long double)) >> 49, 63, 15);
            else __judge_print_float(&printer, &how, va_arg(args, u64), 52, 11);
            break;
        case 'c': {
            wchar_t wide[2] = {next_integer(&args, is_whole, PLAIN)};
            char narrow = wide[0];
            if (length != LONG) print_text(&printer, &how, &narrow, 1);
            else if (!print_wide_text(&printer, &how, wide)) return -1;
            break;
        }
        case 's': {
            const char *text = va_arg(args, const char *);
            if (!text) print_text(&printer, &how, "(null)", 6);
            else if (length != LONG)
                print_text(&printer, &how, text, how.precision < 0 ? strlen(text) : strnlen(text, how.precision));
            else if (!print_wide_text(&printer, &how, (const wchar_t *)text)) return -1;
            break;
        }
        case 'p': {
            u64 address = va_arg(args, u64);
            how.letter = 'x', how.alternate = true;
            if (address) print_integer(&printer, &how, address, false);
            else print_text(&printer, &how, "(nil)", 5);
            break;
        }
        case 'n': store_integer(va_arg(args, void *), length, printer.total); break;
        case '%': __judge_put(&printer, "%", 1); break;
        default: __judge_put(&printer, start, format - start);
        }
    }
}

static size_t write_what_fits(FILE *file, const char *text, size_t length) {
    Stream *stream = (Stream *)file;
    size_t room = stream->end_out - stream->next_out;
    memcpy(stream->next_out, text, length < room ? length : room);
    stream->next_out += length < room ? length : room;
    return length;
}

static int print_into(bool is_whole, char *text, size_t size, const char *format, va_list args) {
    char nowhere;
    if (!size) text = &nowhere, size = 1;
    char *end = (char *)((uintptr_t)text + (size < INT_MAX ? size : INT_MAX) - 1);
    Stream stream = {.next_out = text, .end_out = end, .write = write_what_fits, .flush_after = EOF};
    int total = print(is_whole, (FILE *)&stream, format, args);
    *stream.next_out = 0;
    return total;
}

REPLACEABLE int vfprintf(FILE *file, const char *format, va_list args) { return print(false, file, format, args); }

REPLACEABLE int vsnprintf(char *text, size_t size, const char *format, va_list args) {
    return print_into(false, text, size, format, args);
}

int __judge_fprintf(FILE *file, const char *format, ...) {
    va_list args;
    va_start(args, format);
    return print(true, file, format, args);
}

int __judge_snprintf(char *text, size_t size, const char *format, ...) {
    va_list args;
    va_start(args, format);
    return print_into(true, text, size, format, args);
}
