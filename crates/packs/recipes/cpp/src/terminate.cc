// Says what was thrown, in the one line that the language's `failures` pattern looks for.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "libsupc++/unwind-cxx.h"

namespace {
void say(const char *text) { std::fputs(text, stderr); }

// Plain types and names in namespaces, which is what programs throw. A full demangler would be
// larger than most programs.
void say_type(const char *mangled) {
    static const char *const KNOWN[][2] = {
        {"b", "bool"}, {"c", "char"}, {"i", "int"}, {"j", "unsigned int"}, {"l", "long"}, {"m", "unsigned long"},
        {"x", "long long"}, {"y", "unsigned long long"}, {"f", "float"}, {"d", "double"}, {"PKc", "const char*"},
        {"NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE", "std::string"},
    };
    for (auto [code, name] : KNOWN)
        if (!std::strcmp(mangled, code)) return say(name);
    const char *at = mangled + (*mangled == 'N'), *separator = "";
    if (at[0] == 'S' && at[1] == 't') at += 2, say("std"), separator = "::";
    for (; '0' < *at && *at <= '9'; separator = "::") {
        size_t length = 0;
        while ('0' <= *at && *at <= '9') length = length * 10 + *at++ - '0';
        say(separator);
        std::fwrite(at, 1, length, stderr);
        at += length;
    }
    say(!*separator ? mangled : *at == 'I' ? "<...>" : "");
}
}

void __gnu_cxx::__verbose_terminate_handler() {
    using namespace __cxxabiv1;
    if (__cxa_exception *current = __cxa_get_globals()->caughtExceptions) {
        void *object = __get_object_from_ambiguous_exception(current);
        const std::type_info *type = __get_exception_header_from_obj(object)->exceptionType;
        say("\nUncaught ");
        say_type(type->name());
        if (typeid(std::exception).__do_catch(type, &object, 1))
            say(": "), say(static_cast<std::exception *>(object)->what());
        say("\n");
    }
    std::abort();
}
