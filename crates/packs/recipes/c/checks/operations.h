/* What clang's UndefinedBehaviorSanitizer calls. The judge reads the place and the types from `about`. */
#pragma once

#include "state.h"

#define FAIL_ON_TWO(name, kind) \
    _Noreturn void __ubsan_handle_##name##_abort(uintptr_t about, u64 left, u64 right) { fail(kind, about, left, right); }
#define FAIL_ON_ONE(name, kind) \
    _Noreturn void __ubsan_handle_##name##_abort(uintptr_t about, u64 value) { fail(kind, about, value, 0); }

FAIL_ON_TWO(add_overflow, "+")
FAIL_ON_TWO(sub_overflow, "-")
FAIL_ON_TWO(mul_overflow, "*")
FAIL_ON_TWO(divrem_overflow, "/")
FAIL_ON_ONE(negate_overflow, "negation")
FAIL_ON_ONE(out_of_bounds, "array index")

_Noreturn void __ubsan_handle_missing_return(uintptr_t about) { fail("no return", about, 0, 0); }

typedef struct {
    uint16_t kind, details;
} Type;

typedef struct {
    const char *file;
    u32 line, column;
    const Type *types[2];
} About;

INLINE u32 bits_of(const Type *type) { return 1 << type->details / 2; }

/* A wide value is given by its address. */
INLINE bool is_negative(const Type *type, u64 value) {
    u32 bits = bits_of(type);
    return type->details % 2 && (bits > 64 ? ((int64_t *)value)[1] < 0 : value >> (bits - 1) & 1);
}

/* GCC documents what it does with a negative number that is shifted left, and with an array of no elements. */
void __ubsan_handle_shift_out_of_bounds(const About *about, u64 value, u64 count) {
    bool is_count_bad = bits_of(about->types[1]) > 64 || count >= bits_of(about->types[0]);
    if (is_count_bad || !is_negative(about->types[0], value)) fail("<<", (uintptr_t)about, value, count);
}

void __ubsan_handle_vla_bound_not_positive(const About *about, u64 length) {
    if (length) fail("array length", (uintptr_t)about, length, 0);
}

/* Programs fill arrays of bool with other bytes on purpose. */
void __ubsan_handle_load_invalid_value(const About *about, u64 value) {
    if (value == UNSET && runtime.flags & PROBE_WANTS_UNSET) fail("unset bool", (uintptr_t)about, 0, 0);
}
