/* WASI's calls for a caller with 64-bit pointers and sizes, and with Linux's error numbers. */
#include <wasi/api.h>

#include "runtime.h"

static __wasi_errno_t linux_errno(int error) {
    static const uint8_t NUMBERS[] = {
#include "errno_numbers.h"
    };
    return NUMBERS[error];
}

/* These keep the name that the library gives them, and are wrapped below. */
#define __wasi_args_get narrow_args_get
#define __wasi_args_sizes_get narrow_args_sizes_get
#define __wasi_environ_get narrow_environ_get
#define __wasi_environ_sizes_get narrow_environ_sizes_get
#define __wasi_fd_pread narrow_fd_pread
#define __wasi_fd_pwrite narrow_fd_pwrite
#define __wasi_fd_read narrow_fd_read
#define __wasi_fd_write narrow_fd_write
#define __wasi_fd_readdir narrow_fd_readdir
#define __wasi_path_readlink narrow_path_readlink
#define __wasi_poll_oneoff narrow_poll_oneoff
#include "libc-bottom-half/sources/__wasilibc_real.c"

#define WIDE(name) __wasi_errno_t __wasi_##name

/* WASI writes only the low half of a size. */
INLINE size_t *cleared(size_t *size) { return *size = 0, size; }

/* Last first, since they are widened in place. */
static void widen_pointers(uint8_t **pointers, size_t count) {
    typedef u32 __attribute__((may_alias)) Narrow;
    while (count--) pointers[count] = (uint8_t *)(uintptr_t)((Narrow *)pointers)[count];
}

#define STRINGS(kind)                                                          \
    WIDE(kind##_sizes_get)(size_t *count, size_t *bytes) {                     \
        return narrow_##kind##_sizes_get(cleared(count), cleared(bytes));      \
    }                                                                          \
    WIDE(kind##_get)(uint8_t **pointers, uint8_t *text) {                      \
        size_t count = 0, bytes;                                               \
        __wasi_errno_t error = narrow_##kind##_sizes_get(&count, &bytes) ?: narrow_##kind##_get(pointers, text); \
        if (!error) widen_pointers(pointers, count);                           \
        return error;                                                          \
    }

/* Each buffer's address and length, in 32 bits each. A longer buffer is only partly used, as any may be. */
#define NARROW(buffers, count)                                                             \
    u64 narrow[count + 1];                                                                 \
    for (size_t i = 0; i < count; i++)                                                     \
        narrow[i] = (u32)(uintptr_t)buffers[i].buf | (buffers[i].buf_len >> 31 ? INT32_MAX : buffers[i].buf_len) << 32

#undef __wasi_args_get
#undef __wasi_args_sizes_get
#undef __wasi_environ_get
#undef __wasi_environ_sizes_get
#undef __wasi_fd_pread
#undef __wasi_fd_pwrite
#undef __wasi_fd_read
#undef __wasi_fd_write
#undef __wasi_fd_readdir
#undef __wasi_path_readlink
#undef __wasi_poll_oneoff

STRINGS(args)
STRINGS(environ)

WIDE(fd_read)(__wasi_fd_t file, const __wasi_iovec_t *buffers, size_t count, size_t *done) {
    NARROW(buffers, count);
    return narrow_fd_read(file, (void *)narrow, count, cleared(done));
}

WIDE(fd_write)(__wasi_fd_t file, const __wasi_ciovec_t *buffers, size_t count, size_t *done) {
    NARROW(buffers, count);
    return narrow_fd_write(file, (void *)narrow, count, cleared(done));
}

WIDE(fd_pread)(__wasi_fd_t file, const __wasi_iovec_t *buffers, size_t count, u64 offset, size_t *done) {
    NARROW(buffers, count);
    return narrow_fd_pread(file, (void *)narrow, count, offset, cleared(done));
}

WIDE(fd_pwrite)(__wasi_fd_t file, const __wasi_ciovec_t *buffers, size_t count, u64 offset, size_t *done) {
    NARROW(buffers, count);
    return narrow_fd_pwrite(file, (void *)narrow, count, offset, cleared(done));
}

WIDE(fd_readdir)(__wasi_fd_t folder, uint8_t *buffer, size_t room, u64 cookie, size_t *done) {
    return narrow_fd_readdir(folder, buffer, room, cookie, cleared(done));
}

WIDE(path_readlink)(__wasi_fd_t folder, const char *path, uint8_t *buffer, size_t room, size_t *done) {
    return narrow_path_readlink(folder, path, buffer, room, cleared(done));
}

WIDE(poll_oneoff)(const __wasi_subscription_t *wanted, __wasi_event_t *events, size_t count, size_t *done) {
    return narrow_poll_oneoff(wanted, events, count, cleared(done));
}
