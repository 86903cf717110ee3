// g++ works out `const int LOG = log2(N);` while compiling, so programs size global arrays with it.
// These do the same, in long double so that the double result is correctly rounded.
#pragma once
#pragma clang system_header

extern "C++" {
namespace __judge {
inline constexpr long double __pi = 3.141592653589793238462643383279502884L;
inline constexpr long double __ln_2 = 0.693147180559945309417232121458176568L;
inline constexpr long double __ln_10 = 2.302585092994045684017991454684364208L;

constexpr long double __ln(long double __x) {
    int __twos = 0;
    for (; __x > 1.5L; __x /= 2) __twos++;
    for (; __x < 0.75L; __x *= 2) __twos--;
    long double __ratio = (__x - 1) / (__x + 1), __sum = 0;
    for (int __n = 51; __n > 0; __n -= 2) __sum = __sum * __ratio * __ratio + 2.0L / __n;
    return __twos * __ln_2 + __sum * __ratio;
}

constexpr long double __raise(long double __x, int __n) {
    if (__n < 0) return 1 / __raise(__x, -__n);
    return !__n ? 1 : (__n % 2 ? __x : 1) * __raise(__n > 1 ? __x * __x : 1, __n / 2);
}

constexpr long double __e_to(long double __x) {
    int __twos = int(__x / __ln_2);
    long double __sum = 1;
    for (int __n = 32; __n; __n--) __sum = 1 + __sum * (__x - __twos * __ln_2) / __n;
    return __sum * __raise(2, __twos);
}

constexpr bool __is_within(long double __x, long double __most) { return -__most < __x && __x < __most; }
constexpr bool __has_log(double __x) { return 0 < __x && __x < 1e300; }

constexpr double __pow(double __x, double __y) {
    if (!__builtin_is_constant_evaluated() || !__has_log(__x) || !__is_within(__y * __ln(__x), 700))
        return __builtin_pow(__x, __y);
    return __is_within(__y, 1024) && __y == int(__y) ? __raise(__x, int(__y)) : __e_to(__y * __ln(__x));
}

constexpr long double __acosl(long double __x) {
    return __builtin_is_constant_evaluated() && __x == -1 ? __pi : __builtin_acosl(__x);
}
constexpr long double __atanl(long double __x) {
    return __builtin_is_constant_evaluated() && __x == 1 ? __pi / 4 : __builtin_atanl(__x);
}
}

// An overload with enable_if is preferred to the C function, but only for constant arguments.
#define __JUDGE_CONSTANT(type) __attribute__((__always_inline__)) constexpr type
#define __JUDGE_IF_KNOWN(value) noexcept __attribute__((__enable_if__(value == value, "")))
#define __JUDGE_FOLD(name, domain, value)                                                     \
    namespace __judge {                                                                       \
    __JUDGE_CONSTANT(double) __##name(double __x) {                                           \
        return __builtin_is_constant_evaluated() && domain ? double(value) : __builtin_##name(__x); \
    }                                                                                         \
    }                                                                                         \
    __JUDGE_CONSTANT(double) name(double __x) __JUDGE_IF_KNOWN(__x) { return __judge::__##name(__x); }

__JUDGE_FOLD(sqrt, (__x == 0 || __has_log(__x)), __x == 0 ? __x : __e_to(__ln(__x) / 2))
__JUDGE_FOLD(exp, __is_within(__x, 700), __e_to(__x))
__JUDGE_FOLD(log, __has_log(__x), __ln(__x))
__JUDGE_FOLD(log2, __has_log(__x), __ln(__x) / __ln_2)
__JUDGE_FOLD(log10, __has_log(__x), __ln(__x) / __ln_10)
__JUDGE_FOLD(floor, (0 <= __x && __x < 9e18), (long long)__x)
__JUDGE_FOLD(ceil, (0 <= __x && __x < 9e18), (long long)__x + ((long long)__x < __x))
__JUDGE_FOLD(acos, (__x == -1 || __x == 0), __x == 0 ? __pi / 2 : __pi)
__JUDGE_FOLD(asin, __x == 1, __pi / 2)
__JUDGE_FOLD(atan, __x == 1, __pi / 4)

__JUDGE_CONSTANT(double) pow(double __x, double __y) __JUDGE_IF_KNOWN(__x * __y) { return __judge::__pow(__x, __y); }
__JUDGE_CONSTANT(long double) acosl(long double __x) __JUDGE_IF_KNOWN(__x) { return __judge::__acosl(__x); }
__JUDGE_CONSTANT(long double) atanl(long double __x) __JUDGE_IF_KNOWN(__x) { return __judge::__atanl(__x); }

#undef __JUDGE_FOLD
#undef __JUDGE_IF_KNOWN
#undef __JUDGE_CONSTANT
}

#define M_PIl 3.141592653589793238462643383279502884L
#define M_El 2.718281828459045235360287471352662498L
