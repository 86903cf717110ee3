/* The functions of `long double` that work on its bits, and the conversions that are too rare to be routines. */
#include <math.h>

#include "quad.h"

INLINE u128 operand(long double value) { return x87_bits(value); }

long double __judge_square_root(long double), __judge_round(long double, Rounding);

REPLACEABLE long double sqrtl(long double x) { return __judge_square_root(x); }
REPLACEABLE long double floorl(long double x) { return __judge_round(x, DOWNWARD); }
REPLACEABLE long double ceill(long double x) { return __judge_round(x, UPWARD); }
REPLACEABLE long double truncl(long double x) { return __judge_round(x, TOWARD_ZERO); }
REPLACEABLE long double roundl(long double x) { return __judge_round(x, HALF_AWAY); }
REPLACEABLE long double rintl(long double x) { return __judge_round(x, TO_EVEN); }

REPLACEABLE long double modfl(long double x, long double *whole) {
    *whole = truncl(x);
    return copysignl(isinf(x) ? 0 : x - *whole, x);
}

REPLACEABLE long double nextafterl(long double x, long double toward) {
    const u128 LAST_PLACE = (u128)1 << 49;
    if (isunordered(x, toward) || x == toward) return isnan(x) ? x : toward;
    if (x == 0) return copysignl(quad_of(LAST_PLACE), toward);
    return quad_of((x < toward) == (x > 0) ? operand(x) + LAST_PLACE : operand(x) - LAST_PLACE);
}

long double __floatunsitf(u32 value) { return opaque(value); }
u32 __fixunstfsi(long double value) { return to_signed(value); }
__int128 __fixtfti(long double value) { return to_int128(value); }
u128 __fixunstfti(long double value) { return to_int128(value); }

/* Both halves are exact, so the sum rounds once. */
long double __floatuntitf(u128 value) { return opaque(high(value)) * 0x1p64L + opaque(value); }
long double __floattitf(__int128 value) { return (int64_t)opaque(high(value)) * 0x1p64L + opaque(value); }
