/* What compiled code calls for the rarer operations on `__int128`, powers and complex numbers. */
#include <complex.h>
#include <math.h>

#include "runtime.h"

__int128 __muloti4(__int128 x, __int128 y, int *has_overflowed) {
    u128 product, most = ((u128)1 << 127) - ((x < 0) == (y < 0));
    *has_overflowed = __builtin_mul_overflow(x < 0 ? -(u128)x : x, y < 0 ? -(u128)y : y, &product) || product > most;
    return (u128)x * y;
}

/* The leading 64 bits, the last of them sticky, round as the whole number would. */
#define CONVERSIONS(Type, letter)                                                                  \
    Type __floatunti##letter##f(u128 value) {                                                      \
        int shift = high(value) ? 64 - __builtin_clzll(high(value)) : 0;                           \
        return (Type)opaque(shift_right_sticky(value, shift)) * (Type)ldexp(1, shift);             \
    }                                                                                              \
    Type __floatti##letter##f(__int128 value) {                                                    \
        return value < 0 ? -__floatunti##letter##f(-(u128)value) : __floatunti##letter##f(value);  \
    }                                                                                              \
    u128 __fixuns##letter##fti(Type value) {                                                       \
        u64 upper = value * 0x1p-64;                                                               \
        return join(upper, value - upper * 0x1p64);                                                \
    }                                                                                              \
    __int128 __fix##letter##fti(Type value) {                                                      \
        return value < 0 ? -__fixuns##letter##fti(-value) : __fixuns##letter##fti(value);          \
    }

CONVERSIONS(float, s)
CONVERSIONS(double, d)

/* A quotient is by Smith's method, as in libgcc. A product comes here only once it has been found to be NaN. */
#define ARITHMETIC(Type, letter)                                                                   \
    Type __powi##letter##f2(Type base, int power) {                                                \
        Type product = 1;                                                                          \
        for (int left = power; left; left /= 2, base *= base) product *= left & 1 ? base : 1;      \
        return power < 0 ? 1 / product : product;                                                  \
    }                                                                                              \
    Type complex __mul##letter##c3(Type a, Type b, Type c, Type d) {                               \
        return __builtin_complex(a * c - b * d, a * d + b * c);                                    \
    }                                                                                              \
    Type complex __div##letter##c3(Type a, Type b, Type c, Type d) {                               \
        if (c == 0 && d == 0) return __builtin_complex(a / c, b / c);                              \
        if ((c < 0 ? -c : c) < (d < 0 ? -d : d)) {                                                 \
            Type ratio = c / d, scale = c * ratio + d;                                             \
            return __builtin_complex((a * ratio + b) / scale, (b * ratio - a) / scale);            \
        }                                                                                          \
        Type ratio = d / c, scale = d * ratio + c;                                                 \
        return __builtin_complex((b * ratio + a) / scale, (b - a * ratio) / scale);                \
    }

ARITHMETIC(float, s)
ARITHMETIC(double, d)
ARITHMETIC(long double, t)
