// ostream, writing numbers without facets and cout's text straight into stdout's buffer.
#include <cstdio>

#include "streams.h"

namespace {
using State = std::ios::iostate;

inline bool put(std::ostream &stream, const char *text, size_t length) {
    if (stream.rdbuf() != __judge::standard_output) return size_t(stream.rdbuf()->sputn(text, length)) == length;
    return stream_write(reinterpret_cast<Stream *>(stdout), text, length) == length;
}

__attribute__((noinline)) bool put_padded(std::ostream &stream, const char *text, size_t length, size_t prefix) {
    auto side = stream.flags() & std::ios::adjustfield;
    size_t before = side == std::ios::left ? length : side == std::ios::internal ? prefix : 0;
    char fill = stream.fill();
    bool is_written = put(stream, text, before);
    for (std::streamsize room = stream.width(0) - length; room > 0; room--) is_written &= put(stream, &fill, 1);
    return is_written && put(stream, text + before, length - before);
}

// `prefix` is the length of the sign or base, which internal padding follows.
inline State put_field(std::ostream &stream, const char *text, size_t length, size_t prefix = 0) {
    bool is_written = stream.width() ? put_padded(stream, text, length, prefix) : put(stream, text, length);
    return is_written ? std::ios::goodbit : std::ios::badbit;
}

// `bits` is the value as the unsigned type of its own width.
__attribute__((noinline)) State put_integer(std::ostream &stream, long long value, unsigned long long bits,
                                            bool is_signed) {
    auto flags = stream.flags(), field = flags & std::ios::basefield;
    bool is_upper = flags & std::ios::uppercase;
    unsigned base = field == std::ios::hex ? 16 : field == std::ios::oct ? 8 : 10;
    bool is_negative = is_signed && base == 10 && value < 0;
    char buffer[26], *end = buffer + sizeof buffer;
    char *digits = __judge_digits(end, is_negative ? 0ull - value : bits, base, is_upper), *start = digits;
    if (base == 10) {
        if (is_negative || (is_signed && flags & std::ios::showpos)) *--start = is_negative ? '-' : '+';
    } else if (bits && flags & std::ios::showbase) {
        if (base == 16) *--start = is_upper ? 'X' : 'x';
        *--start = '0';
    }
    return put_field(stream, start, end - start, base == 8 ? 0 : digits - start);
}

template <class T> State put_float(std::ostream &stream, T value) {
    auto flags = stream.flags(), style = flags & std::ios::floatfield;
    char format[8] = "%", *at = format + 1;
    if (flags & std::ios::showpos) *at++ = '+';
    if (flags & std::ios::showpoint) *at++ = '#';
    *at++ = '.', *at++ = '*';
    if (sizeof(T) > sizeof(double)) *at++ = 'L';
    char letter = style == std::ios::fixed ? 'f' : style == std::ios::scientific ? 'e' : style ? 'a' : 'g';
    *at = flags & std::ios::uppercase ? letter - 32 : letter;
    int precision = letter == 'a' ? -1 : stream.precision();
    for (size_t room = 64;;) {
        char text[room];
        size_t length = std::snprintf(text, room, format, precision, value);
        if (length < room) return put_field(stream, text, length, *text == '-' || *text == '+');
        room = length + 1;
    }
}

template <class T> State put_number(std::ostream &stream, T value) {
    if (stream._M_num_put)
        return stream._M_num_put->put(stream, stream, stream.fill(), value).failed() ? std::ios::badbit
                                                                                     : std::ios::goodbit;
    if constexpr (std::is_floating_point_v<T>) {
        return put_float(stream, value);
    } else if constexpr (std::is_same_v<T, bool>) {
        if (!(stream.flags() & std::ios::boolalpha)) return put_integer(stream, value, value, true);
        return put_field(stream, value ? "true" : "false", value ? 4 : 5);
    } else if constexpr (std::is_pointer_v<T>) {
        auto flags = stream.setf(std::ios::hex | std::ios::showbase,
                                 std::ios::basefield | std::ios::showbase | std::ios::uppercase);
        State state = put_integer(stream, 0, reinterpret_cast<size_t>(value), false);
        return stream.flags(flags), state;
    } else {
        return put_integer(stream, value, std::make_unsigned_t<T>(value), std::is_signed_v<T>);
    }
}

template <class Operation> inline std::ostream &insert(std::ostream &stream, Operation operation) {
    if (std::ostream::sentry is_ready{stream}) __judge::guarded(stream, operation);
    return stream;
}
}

namespace std {
// cin flushes cout before everything that it reads, mostly with nothing to write.
template <> ostream &ostream::flush() {
    Stream *file = reinterpret_cast<Stream *>(stdout);
    if (!rdbuf() || (rdbuf() == __judge::standard_output && file->next_out == file->unwritten)) return *this;
    return insert(*this, [&] { return rdbuf()->pubsync() == -1 ? badbit : goodbit; });
}

template <> ostream &__ostream_insert(ostream &stream, const char *text, streamsize length) {
    return insert(stream, [&] { return put_field(stream, text, length); });
}

template <> ostream &ostream::put(char c) {
    return insert(*this, [&] { return ::put(*this, &c, 1) ? goodbit : badbit; });
}

#define INSERT(T)                                          \
    template <> template <> ostream &ostream::_M_insert(T value) { \
        return insert(*this, [&] { return put_number(*this, value); }); \
    }

INSERT(bool)
INSERT(long)
INSERT(unsigned long)
INSERT(long long)
INSERT(unsigned long long)
INSERT(double)
INSERT(long double)
INSERT(const void *)

template class basic_ostream<char>;
template ostream &endl(ostream &);
template ostream &ends(ostream &);
template ostream &flush(ostream &);
template ostream &operator<<(ostream &, char);
template ostream &operator<<(ostream &, unsigned char);
template ostream &operator<<(ostream &, signed char);
template ostream &operator<<(ostream &, const char *);
template ostream &operator<<(ostream &, const unsigned char *);
template ostream &operator<<(ostream &, const signed char *);
template ostream &operator<<(ostream &, const string &);
}
