/* x86's intrinsics. Many templates include this header and use nothing of it, so the large part that is SIMDe is read
 * only on a second compile, after the first has missed a name. */
#pragma once
#pragma clang system_header

#ifdef __JUDGE_VECTOR_INTRINSICS
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_FLOAT16_API SIMDE_FLOAT16_API_PORTABLE
#include <simde/x86/avx2.h>
#include <simde/x86/clmul.h>
#include <simde/x86/fma.h>
#include <stdlib.h>
#define _mm_malloc(bytes, alignment) aligned_alloc(alignment, bytes)
#define _mm_free free
#endif

#define __rdtsc __builtin_ia32_rdtsc
#define _rdtsc __builtin_ia32_rdtsc
#define _mm_popcnt_u32 __builtin_popcount
#define _mm_popcnt_u64 (long long)__builtin_popcountll
#define _popcnt32 __builtin_popcount
#define _popcnt64 __builtin_popcountll
#define _lzcnt_u32(value) ((unsigned)__builtin_clzg((unsigned)(value), 32))
#define _lzcnt_u64(value) ((unsigned long long)__builtin_clzg((unsigned long long)(value), 64))
#define _tzcnt_u32(value) ((unsigned)__builtin_ctzg((unsigned)(value), 32))
#define _tzcnt_u64(value) ((unsigned long long)__builtin_ctzg((unsigned long long)(value), 64))

static inline unsigned long long _bzhi_u64(unsigned long long __bits, unsigned __count) {
    return (__count & 255) < 64 ? __bits & ((1ull << (__count & 63)) - 1) : __bits;
}
static inline unsigned long long _blsr_u64(unsigned long long __bits) { return __bits & (__bits - 1); }
static inline unsigned long long _blsi_u64(unsigned long long __bits) { return __bits & -__bits; }

static inline unsigned long long _pext_u64(unsigned long long __bits, unsigned long long __mask) {
    unsigned long long __packed = 0;
    for (int __place = 0; __mask; __mask = _blsr_u64(__mask), __place++)
        __packed |= (unsigned long long)!!(__bits & _blsi_u64(__mask)) << __place;
    return __packed;
}

static inline unsigned long long _pdep_u64(unsigned long long __bits, unsigned long long __mask) {
    unsigned long long __spread = 0;
    for (; __mask; __mask = _blsr_u64(__mask), __bits >>= 1) __spread |= __bits & 1 ? _blsi_u64(__mask) : 0;
    return __spread;
}

static inline unsigned _bzhi_u32(unsigned __bits, unsigned __count) { return _bzhi_u64(__bits, __count); }
static inline unsigned _blsr_u32(unsigned __bits) { return _blsr_u64(__bits); }
static inline unsigned _blsi_u32(unsigned __bits) { return _blsi_u64(__bits); }
static inline unsigned _pext_u32(unsigned __bits, unsigned __mask) { return _pext_u64(__bits, __mask); }
static inline unsigned _pdep_u32(unsigned __bits, unsigned __mask) { return _pdep_u64(__bits, __mask); }
