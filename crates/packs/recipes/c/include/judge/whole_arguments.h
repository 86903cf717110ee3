/* On x86-64 every integer argument takes a whole register, so `printf("%d %d", strlen(text), n)` works although its
 * format is wrong. WebAssembly packs arguments by their size. The functions here take each integer in 64 bits.
 */
#pragma once
#pragma clang system_header

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int __judge_fprintf(FILE *, const char *, ...);
int __judge_snprintf(char *, size_t, const char *, ...);
#ifdef __cplusplus
}

extern "C++" {
namespace __judge {
template <class _Tp> __attribute__((__always_inline__)) inline auto __whole(_Tp __value) {
    if constexpr (sizeof(_Tp) <= 4 && (__is_integral(_Tp) || __is_enum(_Tp))) return size_t(unsigned(__value));
    else return __value;
}
}

#define __JUDGE_PRINTS(position) \
    template <class... _Args> __attribute__((__always_inline__, __format__(__printf__, position, position + 1))) inline int

__JUDGE_PRINTS(1) printf(const char *__format, _Args... __args) {
    return __judge_fprintf(stdout, __format, __judge::__whole(__args)...);
}
__JUDGE_PRINTS(2) fprintf(FILE *__file, const char *__format, _Args... __args) {
    return __judge_fprintf(__file, __format, __judge::__whole(__args)...);
}
__JUDGE_PRINTS(2) sprintf(char *__text, const char *__format, _Args... __args) {
    return __judge_snprintf(__text, __INT_MAX__, __format, __judge::__whole(__args)...);
}
__JUDGE_PRINTS(3) snprintf(char *__text, size_t __size, const char *__format, _Args... __args) {
    return __judge_snprintf(__text, __size, __format, __judge::__whole(__args)...);
}
#undef __JUDGE_PRINTS
}

#else
/* Macros would spoil the compiler's messages, so C gets these only on a second compile, after a warning of a format. */
#define __JUDGE_WHOLE(value)                                                                          \
    ({                                                                                                \
        __auto_type __value = 1 ? (value) : (value);                                                  \
        _Generic(__value, int: (size_t)*(unsigned *)&__value, unsigned: (size_t)*(unsigned *)&__value, \
                 default: __value);                                                                   \
    })

/* Each rescan takes one more argument, up to 64. */
#define __JUDGE_RESCAN_4(...) __JUDGE_RESCAN_1(__JUDGE_RESCAN_1(__JUDGE_RESCAN_1(__JUDGE_RESCAN_1(__VA_ARGS__))))
#define __JUDGE_RESCAN_16(...) __JUDGE_RESCAN_4(__JUDGE_RESCAN_4(__JUDGE_RESCAN_4(__JUDGE_RESCAN_4(__VA_ARGS__))))
#define __JUDGE_RESCAN_64(...) __JUDGE_RESCAN_16(__JUDGE_RESCAN_16(__JUDGE_RESCAN_16(__JUDGE_RESCAN_16(__VA_ARGS__))))
#define __JUDGE_RESCAN_1(...) __VA_ARGS__
#define __JUDGE_CALL ()
#define __JUDGE_AGAIN() __JUDGE_EACH
#define __JUDGE_EACH(first, ...) __JUDGE_WHOLE(first) __VA_OPT__(, __JUDGE_AGAIN __JUDGE_CALL(__VA_ARGS__))
#define __JUDGE_ALL(...) __JUDGE_RESCAN_64(__JUDGE_EACH(__VA_ARGS__))

#define printf(...) __judge_fprintf(stdout, __JUDGE_ALL(__VA_ARGS__))
#define fprintf(file, ...) __judge_fprintf(file, __JUDGE_ALL(__VA_ARGS__))
#define sprintf(text, ...) __judge_snprintf(text, __INT_MAX__, __JUDGE_ALL(__VA_ARGS__))
#define snprintf(text, size, ...) __judge_snprintf(text, size, __JUDGE_ALL(__VA_ARGS__))
#endif
