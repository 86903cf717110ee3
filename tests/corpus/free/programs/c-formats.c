// expect: AC
// like native
// printf, scanf, strtod and rand against glibc's, on chosen and on random values.
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state = 1, hash;
static char text[6000];

static uint64_t next(void) {
    state ^= state << 13, state ^= state >> 7;
    return state ^= state << 17;
}

static void absorb(const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) hash = hash * 1000003 + ((const unsigned char *)bytes)[i];
}

static void integers_and_text(void) {
    const char *formats[] = {"%d", "%5d", "%-5d", "%05d", "%+d", "% d", "%.3d", "%8.3d", "%.0d", "%u", "%x", "%#X", "%#08x", "%o", "%#o", "%hd", "%hhu"};
    int values[] = {0, 7, -42, 65537, INT_MAX, INT_MIN};
    for (int f = 0; f < 17; f++, puts(""))
        for (int v = 0; v < 6; v++) printf(formats[f], values[v]), putchar('|');
    printf("%lld %llu %llx %zu %jd\n", LLONG_MIN, ULLONG_MAX, 0xabcdef012345ull, sizeof(int), (intmax_t)-5);
    printf("[%s] [%6s] [%-6s] [%.2s] [%*d] [%*d] [%.*f] [%c] [%3c] [%%] [%ls]\n", "abc", "abc", "abc", "abc", 4, 1, -4, 1, 2, 3.14159, 'x', 'y', L"wide");
    printf("%d ", snprintf(text, 4, "%d", 123456));
    printf("%s %d\n", text, snprintf(NULL, 0, "%s%300d", "ab", 1));
}

static void floats(void) {
    const char *formats[] = {"%f", "%.0f", "%#.0f", "%.2f", "%012.3f", "%-+12.1f", "%.30f", "%e", "%.0e", "%.17E", "%g", "%.1g", "%#g", "%.17g", "%12G", "%a", "%.2a"};
    double values[] = {0, -0.0, 0.5, 1.5, 2.5, 0.125, 0.005, 9.9999999, 999999.5, 1e-5, 0.0001, 123456789, 1e22, 1e-300, 5e-324, INFINITY};
    for (int f = 0; f < 17; f++, puts(""))
        for (int v = 0; v < 16; v++)
            if (f != 12 || v != 8) printf(formats[f], values[v]), putchar('|'); // glibc drops zeros from %#g of 999999.5.
    printf("%f %.3Lf %Lg %.0Lf\n", DBL_MAX, 1.0L / 3, 1e4000L, 9223372036854775807.0L);
    for (int i = 0; i < 4000; i++) {
        uint64_t bits = next();
        double value;
        memcpy(&value, &bits, 8);
        if (i % 2 || isnan(value)) value = (double)(bits >> 40) / (1 << i % 23);
        absorb(text, sprintf(text, "%.*f %.*e %.*g", i % 25, value, i % 25, value, i % 25, value));
        sprintf(text, "%.*e", i % 30, value);
        double back = strtod(text, 0);
        float narrow = strtof(text, 0);
        absorb(&back, 8), absorb(&narrow, 4);
    }
    printf("%llx\n", (unsigned long long)hash);
}

static void parsing(void) {
    const char *numerals[] = {"  -1.5e3x", ".5", "5.", ".", "1e", "1e+", "0x1.8p1", "0x", "infinity", "-inf", "1e999", "1e-999", "00012.50", "0.000",
                              "9007199254740993", "9007199254740993.0000000000000000001", "2.4703282292062328e-324", "1.7976931348623158e308"};
    for (int i = 0; i < 18; i++) {
        char *end;
        errno = 0;
        double value = strtod(numerals[i], &end);
        printf("%a [%s] %d\n", value, end, errno == ERANGE);
    }
    int a = 0, b = 0, c = 0, used = 0;
    long long big = 0;
    float narrow = 0;
    double wide = 0;
    long double widest = 0;
    char letter = 0, word[16] = "", line[16] = "";
    printf("%d ", sscanf(" -12,0x1f 017 9223372036854775807", "%d,%i%i%lld%n", &a, &b, &c, &big, &used));
    printf("%d %d %d %lld %d\n", a, b, c, big, used);
    printf("%d ", sscanf("1.5-2e-3 0.1 12345", "%f%lf%Lf%2d%*1d%d", &narrow, &wide, &widest, &a, &b));
    printf("%g %g %.18Lf %d %d\n", narrow, wide, widest, a, b);
    printf("%d ", sscanf("x  hello a b-c]\nrest", "%c%4s%*s %[^\n]", &letter, word, line));
    printf("%c %s %s\n", letter, word, line);
    printf("%d %d %d ", sscanf("", "%d", &a), sscanf("x", "%d", &a), sscanf("1 ", "%d%d", &a, &b));
    printf("%d %s\n", sscanf("100% ab-1", "%*d%% %[a-c-]", word), word);
    while (scanf("%d", &a) == 1) printf("%d ", a);
    printf("%d %d\n", feof(stdin) != 0, getchar());
}

static void memory(void) {
    for (int i = 0; i < 3000; i++) {
        size_t length = next() % (i % 2 ? 40 : 600), from = next() % 64, to = next() % 64;
        for (int j = 0; j < 8; j++) text[next() % 700] = i + j;
        if (i % 7) memmove(text + to, text + from, length);
        else memset(text + to, i, length);
        int order = memcmp(text + to, text + from, length);
        hash = hash * 31 + (order > 0) - (order < 0) + strlen(text + from);
        absorb(text, i % 50 ? 0 : 700);
    }
    printf("%llx\n", (unsigned long long)hash);
}

int main(void) {
    integers_and_text(), floats(), parsing(), memory();
    unsigned seeds[] = {1, 0, 42, 4000000000u};
    for (int i = 0; i < 4; srand(seeds[++i % 4]))
        for (int j = 0; j < 40; j++) printf("%d%c", rand(), j == 39 ? '\n' : ' ');
}
