// istream, with the operations that read most of a program's input working on the buffer directly.
#include <cstdlib>
#include <limits>

#include "streams.h"

namespace {
using State = std::ios::iostate;
constexpr State GOOD = std::ios::goodbit, FAILED = std::ios::failbit, AT_END = std::ios::eofbit;

// Characters from the get area of a stream's buffer, or from stdin's if the stream is cin.
class Reader {
    std::streambuf *buffer;
    // The next character and the end, which lie side by side in both.
    char **area;
    const std::ctype_base::mask *masks;

public:
    explicit Reader(std::ios &stream) : buffer(stream.rdbuf()), masks(stream._M_ctype->table()) {
        area = buffer == __judge::standard_input ? &reinterpret_cast<Stream *>(stdin)->next_in : &buffer->_M_in_cur;
    }

    int peek() { return area[0] != area[1] ? static_cast<unsigned char>(*area[0]) : buffer->underflow(); }
    void skip() { area[0] != area[1] ? void(area[0]++) : void(buffer->uflow()); }
    int next() { return skip(), peek(); }
    bool is_space(int c) const { return masks[c] & std::ctype_base::space; }

    // Passes on runs of characters until one satisfies `ends` or there have been `most`. Returns that one, unread.
    template <class Ends, class Take> int take_until(Ends ends, size_t most, Take take) {
        for (;;) {
            if (!most) return 0;
            int c = peek();
            if (c == EOF || ends(c)) return c;
            char only = c, *start = area[0], *at = start, *end = start + std::min(size_t(area[1] - start), most);
            while (at != end && !ends(static_cast<unsigned char>(*at))) at++;
            if (at == start) take(&only, 1), skip(), most--;
            else take(start, at - start), area[0] = at, most -= at - start;
        }
    }

    // The digits of a run that is in the buffer, as long as they cannot overflow.
    unsigned long long buffered_decimal(bool &has_digit) {
        unsigned long long value = 0;
        char *at = area[0], *end = area[1] - at > 18 ? at + 18 : area[1];
        for (unsigned digit; at != end && (digit = *at - '0') < 10; at++) value = value * 10 + digit;
        has_digit |= at != area[0];
        area[0] = at;
        return value;
    }
};

inline bool is_digit(int c) { return unsigned(c - '0') < 10; }
inline unsigned digit_value(int c) {
    return is_digit(c) ? c - '0' : unsigned((c | 32) - 'a') < 6 ? (c | 32) - 'a' + 10 : 99;
}

// Out of range, the result is the nearest limit. An unsigned type takes a minus sign, and wraps.
__attribute__((noinline)) State read_integer(std::ios &stream, unsigned long long most, bool is_signed,
                                             unsigned long long &result) {
    Reader in(stream);
    auto field = stream.flags() & std::ios::basefield;
    unsigned base = field == std::ios::dec ? 10 : field == std::ios::hex ? 16 : field == std::ios::oct ? 8 : 0;
    int c = in.peek();
    bool is_negative = c == '-', has_digit = false, is_huge = false;
    if (is_negative || c == '+') c = in.next();
    if (base != 10 && c == '0') {
        has_digit = true;
        if ((in.next() | 32) == 'x' && base != 8) in.skip(), base = 16, has_digit = false;
        else if (!base) base = 8;
    }
    if (!base) base = 10;
    unsigned long long value = base == 10 ? in.buffered_decimal(has_digit) : 0;
    for (unsigned digit; (digit = digit_value(c = in.peek())) < base; in.skip(), has_digit = true) {
        if (value >> 59) is_huge |= value > (~0ull - digit) / base;
        value = value * base + digit;
    }
    most += is_signed && is_negative;
    is_huge |= value > most;
    result = is_huge ? most : is_negative ? -value : value;
    if (is_huge && is_signed && is_negative) result = -most;
    return (c == EOF ? AT_END : GOOD) | (is_huge || !has_digit ? FAILED : GOOD);
}

__attribute__((noinline)) State read_decimal(std::ios &stream, std::string &text) {
    Reader in(stream);
    bool has_digit = false, has_point = false, has_power = false;
    int c = in.peek();
    for (;; text += char(c), c = in.next()) {
        if (is_digit(c)) has_digit = true;
        else if (c == '.' && !has_point && !has_power) has_point = true;
        else if ((c | 32) == 'e' && has_digit && !has_power) has_power = true;
        else if ((c != '-' && c != '+') || (!text.empty() && (text.back() | 32) != 'e')) break;
    }
    return c == EOF ? AT_END : GOOD;
}

template <class T> State read_plainly(std::istream &stream, T &value) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_floating_point_v<T>) {
        static std::string text;
        text.clear();
        State state = read_decimal(stream, text);
        char *end;
        if constexpr (sizeof(T) == sizeof(float)) value = std::strtof(text.c_str(), &end);
        else if constexpr (sizeof(T) == sizeof(double)) value = std::strtod(text.c_str(), &end);
        else value = std::strtold(text.c_str(), &end);
        if (*end || text.empty()) return value = 0, state | FAILED;
        if (__builtin_isinf(value)) return value = value > 0 ? Limits::max() : Limits::lowest(), state | FAILED;
        return state;
    } else if constexpr (std::is_pointer_v<T>) {
        size_t address;
        auto flags = stream.setf(std::ios::hex, std::ios::basefield);
        State state = read_plainly(stream, address);
        return stream.flags(flags), value = reinterpret_cast<T>(address), state;
    } else {
        unsigned long long result;
        State state = read_integer(stream, Limits::max(), Limits::is_signed, result);
        return value = T(result), state;
    }
}

State read_truth(std::istream &stream, bool &value) {
    Reader in(stream);
    const char *word = (value = in.peek() == 't') ? "true" : "false";
    for (int c; *word; word++, in.skip())
        if ((c = in.peek()) != *word) return value = false, c == EOF ? AT_END | FAILED : FAILED;
    return GOOD;
}

template <class T> State read_number(std::istream &stream, T &value) {
    // num_get has nothing narrower than long for signed types.
    constexpr bool IS_NARROW = std::is_same_v<T, int> || std::is_same_v<T, short>;
    State state = GOOD;
    if (!stream._M_num_get) {
        if constexpr (std::is_same_v<T, bool>)
            if (stream.flags() & std::ios::boolalpha) return read_truth(stream, value);
        return read_plainly(stream, value);
    } else if constexpr (IS_NARROW) {
        long wide;
        stream._M_num_get->get(stream, {}, stream, state, wide);
        value = wide == T(wide) ? wide : wide < 0 ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
        return value == wide ? state : state | FAILED;
    } else {
        return stream._M_num_get->get(stream, {}, stream, state, value), state;
    }
}

template <class In, class Operation> In &extract(In &stream, bool keeps_space, Operation operation);

size_t field_width(std::istream &stream, size_t most) {
    std::streamsize width = stream.width(0);
    return width > 0 ? std::min(size_t(width), most) : most;
}
}

namespace std {
template <> istream::sentry::sentry(istream &stream, bool keeps_space) : _M_ok(false) {
    __judge::guarded(stream, [&] {
        if (!stream.good()) return FAILED;
        if (stream.tie()) stream.tie()->flush();
        if (!keeps_space && stream.flags() & ios::skipws) {
            Reader in(stream);
            int c = in.peek();
            while (c != EOF && in.is_space(c)) c = in.next();
            if (c == EOF) return AT_END | FAILED;
        }
        return _M_ok = true, GOOD;
    });
}
}

namespace {
template <class In, class Operation> In &extract(In &stream, bool keeps_space, Operation operation) {
    if (typename In::sentry sentry{stream, keeps_space}) __judge::guarded(stream, operation);
    return stream;
}

template <class In> In &discard(In &stream, std::streamsize count) {
    stream._M_gcount = 0;
    return extract(stream, true, [&] {
        for (; stream._M_gcount < count; stream._M_gcount++)
            if (stream.rdbuf()->sbumpc() == In::traits_type::eof()) return AT_END;
        return GOOD;
    });
}
}

namespace std {
#define NUMBER(...) \
    istream &istream::__VA_ARGS__ { return extract(*this, false, [&] { return read_number(*this, value); }); }
#define EXTRACT(T) template <> template <> NUMBER(_M_extract(T &value))

template <> NUMBER(operator>>(short &value))
template <> NUMBER(operator>>(int &value))
EXTRACT(bool)
EXTRACT(unsigned short)
EXTRACT(unsigned)
EXTRACT(long)
EXTRACT(unsigned long)
EXTRACT(long long)
EXTRACT(unsigned long long)
EXTRACT(float)
EXTRACT(double)
EXTRACT(long double)
EXTRACT(void *)

template <> istream &operator>>(istream &stream, char &value) {
    return extract(stream, false, [&] {
        Reader in(stream);
        int c = in.peek();
        return c == EOF ? AT_END | FAILED : (value = c, in.skip(), GOOD);
    });
}

template <> istream &operator>>(istream &stream, string &word) {
    return extract(stream, false, [&] {
        Reader in(stream);
        word.clear();
        int last = in.take_until([&](int c) { return in.is_space(c); }, field_width(stream, word.max_size()),
                                 [&](const char *run, size_t length) { word.append(run, length); });
        return (last == EOF ? AT_END : GOOD) | (word.empty() ? FAILED : GOOD);
    });
}

void __istream_extract(istream &stream, char *word, streamsize room) {
    extract(stream, false, [&] {
        Reader in(stream);
        char *end = word;
        int last = in.take_until([&](int c) { return in.is_space(c); }, field_width(stream, room) - 1,
                                 [&](const char *run, size_t length) { end = std::copy(run, run + length, end); });
        *end = 0;
        return (last == EOF ? AT_END : GOOD) | (end == word ? FAILED : GOOD);
    });
}

template <> istream &getline(istream &stream, string &line, char delimiter) {
    return extract(stream, true, [&] {
        Reader in(stream);
        line.clear();
        int last = in.take_until([&](int c) { return char(c) == delimiter; }, -1,
                                 [&](const char *run, size_t length) { line.append(run, length); });
        return last != EOF ? (in.skip(), GOOD) : line.empty() ? AT_END | FAILED : AT_END;
    });
}

// The headers declare these three, but libstdc++ defines them in files that are not built.
template <> istream &istream::ignore(streamsize count) { return discard(*this, count); }
template <> wistream &wistream::ignore(streamsize count) { return discard(*this, count); }
template <> wistream &getline(wistream &stream, wstring &line, wchar_t delimiter) {
    return extract(stream, true, [&] {
        line.clear();
        for (wint_t c; (c = stream.rdbuf()->sbumpc()) != WEOF; line += wchar_t(c))
            if (wchar_t(c) == delimiter) return GOOD;
        return line.empty() ? AT_END | FAILED : AT_END;
    });
}

template class basic_istream<char>;
template class basic_iostream<char>;
template istream &ws(istream &);
template istream &operator>>(istream &, unsigned char &);
template istream &operator>>(istream &, signed char &);
template istream &getline(istream &, string &);
}
