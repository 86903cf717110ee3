// Short lines of text, and the JSON that is made of them. Nothing here allocates. The JavaScript pack uses it too.

#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    LINE_LENGTH = 80,
    ELLIPSIS = 0x2026,
    // A longer number would take too long to convert.
    MOST_LIMBS = 64,
    JSON_BYTES = 1 << 19,
    // For what has to be written even when there is no room for more variables.
    JSON_RESERVE = 1 << 16,
};

// What does not fit is dropped.
typedef struct {
    int length;
    uint32_t characters[LINE_LENGTH + 1];
} Line;

static bool is_full(const Line *line) { return line->length > LINE_LENGTH; }

static void put_character(Line *line, uint32_t character) {
    if (!is_full(line)) line->characters[line->length++] = character;
}

// Takes UTF-8, and reads no further than the line has room.
static void put_text(Line *line, const char *text) {
    for (const uint8_t *at = (const uint8_t *)text; *at != 0 && !is_full(line);) {
        uint32_t character = *at++;
        if (character >= 0xc0) character &= character >= 0xf0 ? 7 : character >= 0xe0 ? 15 : 31;
        while ((*at & 0xc0) == 0x80) character = character << 6 | (*at++ & 63);
        put_character(line, character);
    }
}

static void put_line(Line *line, const Line *other) {
    for (int i = 0; i < other->length; i++) put_character(line, other->characters[i]);
}

static void put_digits(Line *line, uint64_t number, int base, int fewest) {
    char digits[20];
    int count = 0;
    for (; number != 0 || count < fewest; number /= base) digits[count++] = "0123456789abcdef"[number % base];
    while (count > 0) put_character(line, digits[--count]);
}

static void put_integer(Line *line, int64_t number) {
    if (number < 0) put_character(line, '-');
    put_digits(line, number < 0 ? -(uint64_t)number : number, 10, 1);
}

// A number that is given as at most `MOST_LIMBS` limbs of `bits` bits each, the lowest first.
static void put_limbs(Line *line, const uint32_t *limbs, int count, int bits) {
    enum { BILLION = 1000000000 };
    uint32_t groups[MOST_LIMBS * 32 / 29 + 1] = {0};
    int used = 1;
    while (count > 0) {
        uint64_t carry = limbs[--count];
        for (int i = 0; i < used; i++, carry /= BILLION) groups[i] = (carry += (uint64_t)groups[i] << bits) % BILLION;
        for (; carry != 0; carry /= BILLION) groups[used++] = carry % BILLION;
    }
    for (int i = used - 1; i >= 0; i--) put_digits(line, groups[i], 10, i == used - 1 ? 1 : 9);
}

// Stands for a number that has more limbs than that.
static void put_huge_number(Line *line, double top, double bits_below) {
    put_text(line, top < 0 ? "<a negative number of " : "<a number of ");
    put_integer(line, (int64_t)(log10(fabs(top)) + bits_below * log10(2)) + 1);
    put_text(line, " digits>");
}

// One character of a text between these quotes.
static void put_escaped(Line *line, uint32_t character, char quote, bool is_printable) {
    char letter = character == '\n' ? 'n' : character == '\t' ? 't' : character == '\r' ? 'r' : 0;
    if (letter != 0 || !is_printable || character == quote || character == '\\') put_character(line, '\\');
    if (letter != 0 || is_printable) return put_character(line, letter != 0 ? letter : character);
    put_character(line, character > 0xffff ? 'U' : character > 0xff ? 'u' : 'x');
    put_digits(line, character, 16, character > 0xffff ? 8 : character > 0xff ? 4 : 2);
}

// It has `JSON_BYTES`, which are set aside before the program starts, since it may end for want of memory.
static char *json;
static int json_length;

static bool json_has_room(void) { return json_length < JSON_BYTES - JSON_RESERVE; }

static void json_raw(const char *text) {
    while (*text != 0 && json_length < JSON_BYTES) json[json_length++] = *text++;
}

// Begins a member or an element.
static void json_next(const char *text) {
    if (json[json_length - 1] != '[' && json[json_length - 1] != '{') json_raw(",");
    json_raw(text);
}

static void json_number(uint32_t number) {
    if (number >= 10) json_number(number / 10);
    json_raw((char[]){'0' + number % 10, 0});
}

static void json_string(const Line *line) {
    if (json_length + 6 * LINE_LENGTH + 2 > JSON_BYTES) return;
    char *at = json + json_length;
    *at++ = '"';
    for (int i = 0; i < line->length && i < LINE_LENGTH; i++) {
        uint32_t character = is_full(line) && i == LINE_LENGTH - 1 ? ELLIPSIS : line->characters[i];
        if (character < ' ' || character >> 11 == 0xd800 >> 11 || character > 0x10ffff) character = 0xfffd;
        if (character == '"' || character == '\\') *at++ = '\\';
        int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
        *at++ = more == 0 ? character : 0xff80 >> more | character >> 6 * more;
        while (more-- > 0) *at++ = 0x80 | (character >> 6 * more & 63);
    }
    *at++ = '"';
    json_length = at - json;
}
