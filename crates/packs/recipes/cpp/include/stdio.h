// On x86-64 every integer argument takes a whole register, so "%ld" suits an int64_t and "%lld" a
// size_t. Here they differ in width, so these overloads tell printf and scanf what they were given.
#pragma once
#pragma clang system_header

#include_next <stdio.h>

#ifdef __cplusplus
#include <judge/gnu_habits.h>

extern "C" {
int __judge_fprintf(unsigned long long, FILE *, const char *, ...);
int __judge_snprintf(unsigned long long, char *, size_t, const char *, ...);
int __judge_fscanf(unsigned long long, FILE *, const char *, ...);
int __judge_sscanf(unsigned long long, const char *, const char *, ...);
}

extern "C++" {
namespace __judge {
template <class _Tp> inline constexpr unsigned __width = !__is_integral(_Tp) ? 0 : sizeof(_Tp) <= 4 ? 1 : 2;
template <class _Tp> inline constexpr unsigned __width<_Tp *> = __is_integral(_Tp) ? __width<_Tp> : 0;

// Two bits for each argument, the first lowest.
template <class... _Args> inline constexpr unsigned long long __widths = 0;
template <class _Tp, class... _Rest>
inline constexpr unsigned long long __widths<_Tp, _Rest...> = __width<_Tp> | __widths<_Rest...> << 2;
}

#define __JUDGE_FORMATTED(kind, position) \
    template <class... _Args> __attribute__((__always_inline__, __format__(kind, position, position + 1))) inline int

__JUDGE_FORMATTED(printf, 1) printf(const char *__format, _Args... __args) {
    return __judge_fprintf(__judge::__widths<_Args...>, stdout, __format, __args...);
}
__JUDGE_FORMATTED(printf, 2) fprintf(FILE *__file, const char *__format, _Args... __args) {
    return __judge_fprintf(__judge::__widths<_Args...>, __file, __format, __args...);
}
__JUDGE_FORMATTED(printf, 2) sprintf(char *__text, const char *__format, _Args... __args) {
    return __judge_snprintf(__judge::__widths<_Args...>, __text, __INT_MAX__, __format, __args...);
}
__JUDGE_FORMATTED(printf, 3) snprintf(char *__text, size_t __size, const char *__format, _Args... __args) {
    return __judge_snprintf(__judge::__widths<_Args...>, __text, __size, __format, __args...);
}
__JUDGE_FORMATTED(scanf, 1) scanf(const char *__format, _Args... __args) {
    return __judge_fscanf(__judge::__widths<_Args...>, stdin, __format, __args...);
}
__JUDGE_FORMATTED(scanf, 2) fscanf(FILE *__file, const char *__format, _Args... __args) {
    return __judge_fscanf(__judge::__widths<_Args...>, __file, __format, __args...);
}
__JUDGE_FORMATTED(scanf, 2) sscanf(const char *__text, const char *__format, _Args... __args) {
    return __judge_sscanf(__judge::__widths<_Args...>, __text, __format, __args...);
}

#undef __JUDGE_FORMATTED
}
#endif
