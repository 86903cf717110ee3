// cin, cout, cerr and clog, which are linked and made only if a program names one of them.
#include <cstdlib>
#include <ext/stdio_sync_filebuf.h>
#include <istream>
#include <judge/stream.h>

namespace __judge {
extern std::streambuf *standard_input, *standard_output;
}

// Room that no constructor or destructor touches, under the names that <iostream> declares.
template <class T> union Room {
    char nothing = 0;
    T object;
    constexpr Room() {}
    ~Room() {}
};
[[clang::no_destroy]] Room<std::istream> cin_room asm("_ZSt3cin");
[[clang::no_destroy]] Room<std::ostream>
    cout_room asm("_ZSt4cout"), cerr_room asm("_ZSt4cerr"), clog_room asm("_ZSt4clog");

extern "C" char __judge_stack_top;

namespace {
using Buffer = __gnu_cxx::stdio_sync_filebuf<char>;

// Most reading goes past this object, so only stdin itself knows the character to take back.
struct InputBuffer : Buffer {
    InputBuffer() : Buffer(stdin) {}

    int underflow() override { return stream_peek(reinterpret_cast<Stream *>(stdin)); }

    int pbackfail(int c) override {
        Stream *file = reinterpret_cast<Stream *>(stdin);
        if (c != EOF) return std::ungetc(c, stdin);
        return file->next_in >= file->buffer ? static_cast<unsigned char>(*--file->next_in) : EOF;
    }
};

[[clang::no_destroy]] Room<InputBuffer> input;
[[clang::no_destroy]] Room<Buffer> output, errors;

// Programs often leave cout on the buffer of a local ofstream, which is gone by now.
void flush_at_exit() {
    if (reinterpret_cast<char *>(cout_room.object.rdbuf()) >= &__judge_stack_top) cout_room.object.flush();
}

__attribute__((constructor(90))) void make_streams() {
    auto cout = new (&cout_room) std::ostream(__judge::standard_output = new (&output) Buffer(stdout));
    (new (&cin_room) std::istream(__judge::standard_input = new (&input) InputBuffer))->tie(cout);
    auto cerr = new (&cerr_room) std::ostream(new (&errors) Buffer(stderr));
    new (&clog_room) std::ostream(cerr->rdbuf());
    cerr->setf(std::ios::unitbuf);
    cerr->tie(cout);
    std::atexit(flush_at_exit);
}
}

std::ios_base::Init::Init() {}
std::ios_base::Init::~Init() {}

bool std::ios_base::sync_with_stdio(bool is_wanted) {
    static bool is_synchronised = true;
    return std::__exchange(is_synchronised, is_synchronised && is_wanted);
}
