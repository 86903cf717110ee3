/* Calls that contest code makes out of habit, and that WASI lacks. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <time.h>
#include <wasi/api.h>

#include "runtime.h"

/* As a shell that knows no command, which is what system("pause") meets on Linux. */
REPLACEABLE int system(const char *command) { return command ? 127 << 8 : 0; }

/* The stack is already as large as it can be. */
REPLACEABLE int getrlimit(int resource, struct rlimit *limit) {
    *limit = (struct rlimit){RLIM_INFINITY, RLIM_INFINITY};
    return 0;
}

REPLACEABLE int setrlimit(int resource, const struct rlimit *limit) { return 0; }

/* In microseconds of judge time, as programs written for Linux assume. */
REPLACEABLE clock_t clock(void) {
    __wasi_timestamp_t nanoseconds;
    return __wasi_clock_time_get(__WASI_CLOCKID_PROCESS_CPUTIME_ID, 0, &nanoseconds) ? -1 : nanoseconds / 1000;
}

/* The library's getrusage asks for nanoseconds by this name. */
clock_t __clock(void) { return clock() * 1000; }

REPLACEABLE clock_t times(struct tms *used) {
    *used = (struct tms){.tms_utime = clock() / (CLOCKS_PER_SEC / 100)};
    return used->tms_utime;
}

/* The rest is closed as the program ends. */
REPLACEABLE int fcloseall(void) { return fflush(NULL); }

REPLACEABLE FILE *tmpfile(void) {
    static const char NAME[] = "/.temporary";
    FILE *file = fopen(NAME, "w+");
    return remove(NAME), file;
}

/* There is one thread, floating point never traps, and the allocator has no settings. */
REPLACEABLE void flockfile(FILE *file) {}
REPLACEABLE void funlockfile(FILE *file) {}
REPLACEABLE int feenableexcept(int kinds) { return 0; }
REPLACEABLE int fedisableexcept(int kinds) { return 0; }
REPLACEABLE int mallopt(int setting, int value) { return 1; }
REPLACEABLE int malloc_trim(size_t spare) { return 0; }
