/* The inside of a FILE, so that formatted input and output can work on its buffer directly. */
#ifndef __JUDGE_STREAM_H
#define __JUDGE_STREAM_H

#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The leading fields, as the pinned wasi-libc lays them out. */
typedef struct {
    unsigned flags;
    char *next_in, *end_in;
    int (*close)(FILE *);
    char *end_out, *next_out, *unwritten;
    size_t (*read)(FILE *, char *, size_t);
    size_t (*write)(FILE *, const char *, size_t);
    long (*seek)(FILE *, long, int);
    char *buffer;
    size_t capacity;
    FILE *previous, *next;
    int descriptor, orientation;
    /* The character after which it is flushed, or EOF. */
    int flush_after;
} Stream;

enum { STREAM_AT_END = 16, STREAM_FAILED = 32 };

int __uflow(FILE *);

/* The next character, which stays unread. It reads only when it must, as a pipe may have no more. */
static inline int stream_peek(Stream *stream) {
    if (stream->next_in != stream->end_in) return (unsigned char)*stream->next_in;
    int next = __uflow((FILE *)stream);
    if (next != EOF) *--stream->next_in = (char)next;
    return next;
}

static inline size_t stream_write(Stream *stream, const char *text, size_t length) {
    if (length > (size_t)(stream->end_out - stream->next_out) || stream->flush_after != EOF)
        return fwrite(text, 1, length, (FILE *)stream);
    char *place = stream->next_out;
    stream->next_out = place + length;
    if (length == 1) *place = *text;
    else memcpy(place, text, length);
    return length;
}

/* Writes a number so that it ends at `end`, and returns where it begins. */
char *__judge_digits(char *end, unsigned long value, unsigned base, int is_upper);

#ifdef __cplusplus
}
#endif
#endif
