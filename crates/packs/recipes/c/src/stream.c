/* The bottom of stdio. It calls WASI directly, since contest code defines its own `read` and `write`. */
#include <errno.h>
#include <judge/stream.h>
#include <wasi/api.h>

#include "runtime.h"

/* setvbuf keeps 8 bytes for ungetc. */
static char input_buffer[(32 << 10) + 8], output_buffer[(32 << 10) + 8];

/* Before any constructor of the program's. A person must see a prompt that has no line end. */
__attribute__((constructor(60))) static void enlarge_buffers(void) {
    __wasi_fdstat_t about;
    bool is_terminal = !__wasi_fd_fdstat_get(1, &about) && about.fs_filetype == __WASI_FILETYPE_CHARACTER_DEVICE;
    setvbuf(stdin, input_buffer, _IOFBF, sizeof input_buffer);
    setvbuf(stdout, output_buffer, is_terminal ? _IONBF : _IOFBF, sizeof output_buffer);
}

size_t __stdio_read(FILE *file, char *wanted, size_t length) {
    Stream *stream = (Stream *)file;
    bool is_buffered = length < stream->capacity;
    __wasi_iovec_t place = {(uint8_t *)(is_buffered ? stream->buffer : wanted),
                            is_buffered ? stream->capacity : length};
    size_t count = 0;
    int error = __wasi_fd_read(stream->descriptor, &place, 1, &count);
    if (error || !count) {
        if (error) errno = error;
        stream->flags |= error ? STREAM_FAILED : STREAM_AT_END;
        return 0;
    }
    if (!is_buffered) return count;
    /* So that cin.unget() finds the last character of one filling just before the next. */
    stream->buffer[-1] = stream->buffer[-2];
    stream->buffer[-2] = stream->buffer[count - 1];
    if (length > count) length = count;
    memcpy(wanted, stream->buffer, length);
    stream->next_in = stream->buffer + length;
    stream->end_in = stream->buffer + count;
    return length;
}

static bool write_all(int descriptor, const char *text, size_t length) {
    for (size_t count; length; text += count, length -= count) {
        __wasi_ciovec_t piece = {(const uint8_t *)text, length};
        int error = __wasi_fd_write(descriptor, &piece, 1, &count);
        if (error) return errno = error, false;
    }
    return true;
}

size_t __stdio_write(FILE *file, const char *text, size_t length) {
    Stream *stream = (Stream *)file;
    bool fits = length < stream->capacity && length && stream->flush_after == EOF;
    if (!write_all(stream->descriptor, stream->unwritten, stream->next_out - stream->unwritten) ||
        (!fits && !write_all(stream->descriptor, text, length))) {
        stream->next_out = stream->unwritten = stream->end_out = 0;
        stream->flags |= STREAM_FAILED;
        return 0;
    }
    stream->unwritten = stream->buffer;
    stream->end_out = stream->buffer + stream->capacity;
    stream->next_out = stream->buffer + (fits ? length : 0);
    if (fits) memcpy(stream->buffer, text, length);
    return length;
}

size_t __stdout_write(FILE *, const char *, size_t) ALIAS(__stdio_write);

int __stdio_close(FILE *file) {
    int error = __wasi_fd_close(((Stream *)file)->descriptor);
    return error ? errno = error, -1 : 0;
}
