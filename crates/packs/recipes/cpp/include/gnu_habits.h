// Read with every standard header: what g++ with glibc or MinGW would accept.
#pragma once
#pragma clang system_header

#include <judge/habits.h>

#define __always_inline inline __attribute__((__always_inline__))

typedef long long __int64;
typedef long __int64_t;
typedef unsigned long __uint64_t;
typedef int __int32_t;
typedef unsigned __uint32_t;

extern "C++" {
namespace __judge {
// What a repair turns `int a[n] = {1, 2}` into, since clang takes no initialiser for such an array.
template <class _Element, class... _Values>
decltype(nullptr) __initialise(void *__array, __SIZE_TYPE__ __bytes, _Values... __values) {
    if constexpr (__is_trivially_constructible(_Element)) __builtin_memset(__array, 0, __bytes);
    _Element *__next = static_cast<_Element *>(__array);
    ((__bytes ? void(*__next++ = _Element(__values)) : void()), ...);
    return nullptr;
}
}
}

#define __JUDGE_INITIALISE(array, ...) \
    ::__judge::__initialise<__remove_all_extents(decltype(array))>(array, sizeof array __VA_OPT__(,) __VA_ARGS__)
