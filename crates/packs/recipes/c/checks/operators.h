/* C++'s `new` and `delete`, which note how a block was made and must be freed. */
#pragma once

#include "heap.h"

#define OPERATOR(name) __asm__(name) __attribute__((weak))

void *new_one(size_t) OPERATOR("_Znwm"), *new_array(size_t) OPERATOR("_Znam");
void delete_one(void *) OPERATOR("_ZdlPv"), delete_array(void *) OPERATOR("_ZdaPv");
void delete_sized(void *, size_t) OPERATOR("_ZdlPvm"), delete_sized_array(void *, size_t) OPERATOR("_ZdaPvm");
_Noreturn void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv");

static bool has_own_operators(void);

static void *made_by(Maker maker, size_t size) {
    void *place = allocate(size, 16, UNSET);
    if (!place) throw_bad_alloc();
    ((Block *)place - 1)->maker = has_own_operators() ? BY_MALLOC : maker;
    return place;
}

static void *usual_new_one(size_t size) { return made_by(BY_NEW, size); }
static void *usual_new_array(size_t size) { return has_own_operators() ? new_one(size) : made_by(BY_NEW_ARRAY, size); }

static void usual_delete_one(void *place) {
    if (place) release(block_to_free(place, has_own_operators() ? BY_MALLOC : BY_NEW));
}

static void usual_delete_array(void *place) {
    if (has_own_operators()) delete_one(place);
    else if (place) release(block_to_free(place, BY_NEW_ARRAY));
}

void *new_one(size_t) ALIAS(usual_new_one), *new_array(size_t) ALIAS(usual_new_array);
void delete_one(void *) ALIAS(usual_delete_one), delete_array(void *) ALIAS(usual_delete_array);

/* A program's own may be paired with any of these, and may take their memory from anywhere. */
static bool has_own_operators(void) {
    return opaque((uintptr_t)new_one) != (uintptr_t)usual_new_one || opaque((uintptr_t)new_array) != (uintptr_t)usual_new_array ||
           opaque((uintptr_t)delete_one) != (uintptr_t)usual_delete_one ||
           opaque((uintptr_t)delete_array) != (uintptr_t)usual_delete_array;
}

void delete_sized(void *place, size_t size) {
    if (place && !has_own_operators() && block_to_free(place, BY_NEW)->size != size) fail("base delete", 0, 0, 0);
    delete_one(place);
}

void delete_sized_array(void *place, size_t size) { delete_array(place); }

void __asan_poison_cxx_array_cookie(size_t *length) {}
size_t __asan_load_cxx_array_cookie(size_t *length) { return *length; }
