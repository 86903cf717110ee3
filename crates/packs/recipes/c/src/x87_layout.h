/* For musl's functions of long double, which read and clear the bits of a significand that is laid out as on x87. */

static inline unsigned long x87_significand(long double x) {
    return __builtin_bit_cast(unsigned __int128, x) >> 49 | (unsigned long)(x != 0) << 63;
}

static inline long double leading_bits(long double x, int count) {
    return __builtin_bit_cast(long double, __builtin_bit_cast(unsigned __int128, x) >> (113 - count) << (113 - count));
}
