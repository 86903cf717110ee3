// expect: AC
// like native
// printf and scanf against glibc's, on seeded random formats and texts. Each line is the hash of one batch.
// With SHOW defined, it also prints each round of scanf, to find one that differs.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { BATCHES = 20, ROUNDS = 1000 };

static uint64_t state = 2024, hash;
static char format[64], text[2048];

static uint64_t next(void) {
    state ^= state << 13, state ^= state >> 7;
    return state ^= state << 17;
}

static char one_of(const char *choices) { return choices[next() % strlen(choices)]; }

static void absorb(const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) hash = hash * 1000003 + ((const unsigned char *)bytes)[i];
}

static void choose_format(const char *flags, int may_have_precision, const char *length, const char *conversions) {
    char *end = format;
    *end++ = '%';
    for (int count = next() % 3; count > 0; count--) *end++ = one_of(flags);
    if (next() % 2) end += sprintf(end, "%d", 1 + (int)(next() % 30));
    if (may_have_precision && next() % 2) end += sprintf(end, ".%d", (int)(next() % 25));
    sprintf(end, "%s%c", length, one_of(conversions));
}

static void print(void) {
    uint64_t bits = next();
    bits >>= next() % 64;
    if (next() % 2) bits = -bits;
    double real = (int64_t)bits;
    for (int tenths = next() % 25; tenths > 0; tenths--) real /= 10;
    const char *lengths[] = {"", "h", "hh"};
    int written;
    switch (next() % 8) {
    case 0:
        choose_format("-+ 0#", 1, lengths[next() % 3], "diuxXo");
        written = sprintf(text, format, (int)bits);
        break;
    case 1:
        choose_format("-+ 0#", 1, "ll", "diuxXo");
        written = sprintf(text, format, (long long)bits);
        break;
    case 2:
        choose_format("-+ 0#", 1, "", "feE");
        written = sprintf(text, format, real);
        break;
    case 3:
        // With `#`, glibc drops zeros from a %g that rounds up to a power of ten.
        choose_format("-+ 0", 1, "", "gG");
        written = sprintf(text, format, real);
        break;
    case 5:
        choose_format("-+ 0#", 1, (const char *[]){"l", "z", "j", "t"}[next() % 4], "diuxXo");
        written = sprintf(text, format, (long)bits);
        break;
    case 6:
        choose_format("-+ 0", 1, "L", "feEgGa");
        written = sprintf(text, format, (long double)real / 7);
        break;
    case 4:
        choose_format("-", 1, "", "s");
        written = sprintf(text, format, &"a few plain words"[bits % 18]);
        break;
    default:
        choose_format("-", 0, "", "c");
        written = sprintf(text, format, (int)('!' + bits % 90));
    }
    absorb(text, written);
}

// It has no unfinished exponent, such as `1e+`, on which versions of glibc differ from each other.
static void choose_text(void) {
    char *end = text;
    for (int words = next() % 4; words > 0; words--) {
        if (next() % 3 == 0) *end++ = one_of("+-");
        for (int digits = next() % 8; digits > 0; digits--) *end++ = one_of("0012345789");
        if (next() % 3 == 0) end += sprintf(end, ".%d", (int)(next() % 1000));
        if (next() % 8 == 0) end += sprintf(end, "e%d", (int)(next() % 40) - 20);
        *end++ = one_of("   \n\t,z");
    }
    *end = 0;
}

static void scan(void) {
    const char *conversions[] = {"d", "u", "i", "o", "hd", "hhd", "lld", "llu", "3d", "f", "lf", "s", "4s", "c", "2c", "[0-9]", "[^\n]",
                                 "ld", "lu", "zu", "lx"};
    const char *gaps[] = {"", "", " ", ",", "%*c", "%*d"};
    union { char bytes[128]; long long whole; double real; } values[2];
    memset(values, 0, sizeof values);
    choose_text();
    const char *first = conversions[next() % 21], *gap = gaps[next() % 6], *second = conversions[next() % 21];
    sprintf(format, "%%%s%s%%%s%%n", first, gap, second);
    int used = -1, count = sscanf(text, format, &values[0], &values[1], &used);
    absorb(&count, sizeof count), absorb(&used, sizeof used);
    if (count > 0) absorb(values, count * sizeof *values);
#ifdef SHOW
    printf("%s|%s|%d %d %llx %llx\n", format, text, count, used, count > 0 ? values[0].whole : 0, count > 1 ? values[1].whole : 0);
#endif
}

int main(void) {
    void (*kinds[])(void) = {print, scan};
    for (int batch = 0; batch < BATCHES; batch++) {
        hash = 0;
        for (int round = 0; round < ROUNDS; round++) kinds[batch % 2]();
        printf("%s %llx\n", batch % 2 ? "scanf" : "printf", (unsigned long long)hash);
    }
}
