// libsupc++'s exceptions on WebAssembly's. The engine unwinds; each landing pad then asks which of
// its handlers, if any, takes the exception.
#include <cstdint>

#include "libsupc++/unwind-cxx.h"

using namespace __cxxabiv1;

namespace {
// Reads the table that clang emits for a function with handlers.
struct Table {
    const uint8_t *at;

    int32_t number(bool is_signed = false) {
        uint32_t value = 0, shift = 0, byte;
        do value |= ((byte = *at++) & 127) << shift, shift += 7;
        while (byte & 128);
        return is_signed && shift < 32 && byte & 64 ? value | ~0u << shift : value;
    }
};

bool is_caught_by(const std::type_info *handler, _Unwind_Exception *exception) {
    void *object = __get_object_from_ue(exception);
    const std::type_info *thrown = __get_exception_header_from_obj(object)->exceptionType;
    if (thrown->__is_pointer_p()) object = *static_cast<void **>(object);
    if (handler && !handler->__do_catch(thrown, &object, 1)) return false;
    __get_exception_header_from_ue(exception)->adjustedPtr = object;
    return true;
}

// The number of the first handler that takes the exception, or 0.
int select_handler(Table table, unsigned pad, _Unwind_Exception *exception) {
    const uint8_t OMITTED = 0xff;
    table.at++; // There is never a base address for landing pads.
    if (*table.at++ == OMITTED) return 0;
    int types_offset = table.number();
    auto types_end = reinterpret_cast<const std::type_info *const *>(table.at + types_offset);
    table.at++; // Pads are always encoded alike: an index and an action.
    int pads_length = table.number();
    const uint8_t *actions = table.at + pads_length;
    int action = 0;
    for (unsigned i = 0; i <= pad; i++) table.number(), action = table.number();
    if (!action) return 0;
    for (table.at = actions + action - 1;;) {
        int handler = table.number(true);
        if (handler > 0 && is_caught_by(types_end[-handler], exception)) return handler;
        int next = Table(table).number(true);
        if (!next) return 0;
        table.at += next;
    }
}
}

extern "C" {
// Compiled code writes the first two fields and reads the last.
struct LandingPad {
    unsigned index;
    const uint8_t *table;
    int handler;
} __wasm_lpad_context;

int _Unwind_CallPersonality(void *exception) {
    LandingPad &pad = __wasm_lpad_context;
    pad.handler = select_handler({pad.table}, pad.index, static_cast<_Unwind_Exception *>(exception));
    return _URC_INSTALL_CONTEXT;
}

_Unwind_Reason_Code _Unwind_RaiseException(_Unwind_Exception *exception) { __builtin_wasm_throw(0, exception); }
_Unwind_Reason_Code _Unwind_Resume_or_Rethrow(_Unwind_Exception *exception) { __builtin_wasm_throw(0, exception); }

void _Unwind_DeleteException(_Unwind_Exception *exception) {
    exception->exception_cleanup(_URC_FOREIGN_EXCEPTION_CAUGHT, exception);
}
}
