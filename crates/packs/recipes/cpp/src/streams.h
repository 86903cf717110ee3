// What the library's own parts of the char streams share.
//
// cin and cout keep no buffer: they use those of stdin and stdout, so the two kinds of input and
// output mix freely, with or without sync_with_stdio. In the "C" locale, numbers are converted here
// and not by facets, which is faster and links a tenth of the code.
#pragma once

#include <bits/c++config.h>
// These files make the instances that the headers would declare.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

#include <istream>
#include <judge/stream.h>

namespace __judge {
// The buffers of cin and cout, if the program has them.
extern std::streambuf *standard_input, *standard_output;

// Set once a program makes a locale of its own.
extern void (*cache_number_facets)(std::ios &, const std::locale &);

// Runs a stream operation. As the standard has it, an exception from the buffer only sets badbit.
template <class Ios, class Operation> inline void guarded(Ios &stream, Operation operation) {
    std::ios::iostate state = std::ios::goodbit;
    try {
        state = operation();
    } catch (...) {
        stream._M_setstate(std::ios::badbit);
    }
    if (state) stream.setstate(state);
}
}

template <> void std::ios::_M_cache_locale(const std::locale &);
