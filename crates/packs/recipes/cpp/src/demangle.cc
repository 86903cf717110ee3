// For _GLIBCXX_DEBUG and debugging macros, which then print the mangled name.
#include <cstring>
#include <cxxabi.h>

char *__cxxabiv1::__cxa_demangle(const char *mangled, char *, size_t *, int *status) {
    if (status) *status = 0;
    return strdup(mangled);
}
