/* Calls that contest code makes out of habit, and that WASI lacks. */
#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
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
