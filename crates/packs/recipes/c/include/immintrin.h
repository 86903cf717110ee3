/* The scalar x86 intrinsics. Many templates include this header and use nothing else of it, if that. */
#pragma once

#define __rdtsc __builtin_ia32_rdtsc
#define _rdtsc __builtin_ia32_rdtsc
#define _mm_popcnt_u32 __builtin_popcount
#define _mm_popcnt_u64 __builtin_popcountll
#define _popcnt32 __builtin_popcount
#define _popcnt64 __builtin_popcountll
#define _lzcnt_u32(value) ((unsigned)__builtin_clzg((unsigned)(value), 32))
#define _lzcnt_u64(value) ((unsigned long long)__builtin_clzg((unsigned long long)(value), 64))
#define _tzcnt_u32(value) ((unsigned)__builtin_ctzg((unsigned)(value), 32))
#define _tzcnt_u64(value) ((unsigned long long)__builtin_ctzg((unsigned long long)(value), 64))
#define _mm_prefetch(address, hint) ((void)(address))
