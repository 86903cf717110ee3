/* Read before every source: spellings that GCC on x86-64, or MinGW, would accept. */
#pragma clang system_header

#define _getchar_nolock getchar_unlocked
#define _putchar_nolock putchar_unlocked

/* Used as a seed. Every run gets the same one. */
#define __builtin_ia32_rdtsc() 0x9e3779b97f4a7c15ull
