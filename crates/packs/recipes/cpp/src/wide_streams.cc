// wcin, wcout, wcerr and wclog, which are linked and made only if a program names one of them.
#include <ext/stdio_sync_filebuf.h>
#include <istream>

namespace {
using Buffer = __gnu_cxx::stdio_sync_filebuf<wchar_t>;
}

#define EARLY [[clang::no_destroy, gnu::init_priority(101)]]

namespace std {
EARLY wistream wcin(new Buffer(stdin));
EARLY wostream wcout(new Buffer(stdout));
EARLY wostream wcerr(new Buffer(stderr));
EARLY wostream wclog(wcerr.rdbuf());
}

__attribute__((constructor(102))) static void tie_streams() {
    std::wcin.tie(&std::wcout);
    std::wcerr.tie(&std::wcout);
}
