// Says what is wrong, for the errors that beginners meet most. `crates/core/src/explain/sentences.rs` has the words.

#pragma once

#include "operands.h"

static void begin_finding(const char *kind) {
    json_next("\"finding\":{\"kind\":\""), json_raw(kind), json_raw("\",\"values\":{");
}

static void add_to_finding(const char *name, const Line *value) {
    json_next("\""), json_raw(name), json_raw("\":"), json_string(value);
}

static void end_finding(void) { json_raw("}}"); }

// The name may be null.
static void write_finding(const char *kind, const Line *name) {
    begin_finding(kind);
    if (name != NULL) add_to_finding("name", name);
    end_finding();
}

// Whether a message has this ending. If so, `rest` is what stands before it, without any quotes.
static bool ends_with(JSValue message, const char *ending, Line *rest) {
    int before = text_length(message) - strlen(ending);
    if (before < 0) return false;
    for (int i = 0; ending[i] != 0; i++) {
        if (string_rope_get(message, before + i) != ending[i]) return false;
    }
    rest->length = 0;
    for (int i = 0; i < before && !is_full(rest); i++) {
        if (string_rope_get(message, i) != '\'') put_character(rest, string_rope_get(message, i));
    }
    return true;
}

// `top` is the end of the real stack, on which a failed instruction may have left its operands.
static void find_in_operands(JSValue message, const uint8_t *at, const Operands *stack, JSValue *top) {
    Line rest, part = {0}, value = {0};
    int object = put_access(&part, at, stack), arguments = argument_count(at);
    bool is_null = ends_with(message, "' of null", &rest);
    bool is_nothing = is_null || ends_with(message, "' of undefined", &rest);
    if (*at == OP_to_propkey2 && ends_with(message, "value has no property", &rest)) {
        is_nothing = true, is_null = JS_IsNull(top[-2]);
    }
    if (is_nothing) put_text(&value, is_null ? "null" : "undefined");
    if (is_nothing && object >= 0 && stack->texts[object].length > 0) {
        begin_finding("part_of_nothing");
        add_to_finding("name", &stack->texts[object]), add_to_finding("part", &part), add_to_finding("value", &value);
        end_finding();
    } else if (*at == OP_for_of_start && (is_nothing || ends_with(message, "is not iterable", &rest))) {
        const Line *name = stack->texts[0].length > 0 ? &stack->texts[0] : &value;
        if (name->length > 0) write_finding("not_iterable", name);
    } else if (arguments >= 0 && arguments < MOST_OPERANDS && ends_with(message, "not a function", &rest)) {
        if (is_function(top[-arguments - 1]) || stack->texts[arguments].length == 0) return;
        put_value(&value, top[-arguments - 1], NULL);
        begin_finding("not_function");
        add_to_finding("name", &stack->texts[arguments]), add_to_finding("value", &value);
        end_finding();
    }
}

// Adds a finding for an error that an instruction of the student's has just thrown, if there is one.
static void find(JSValue error, JSFunctionBytecode *code, const uint8_t *next, JSValue *top) {
    JSValue message = own_value(error, JS_ATOM_message);
    Operands stack;
    const uint8_t *at = instruction_before(code, next, &stack);
    if (!JS_IsString(message) || *at == OP_throw) return;
    Line name;
    if (ends_with(message, " is not defined", &name)) return write_finding("undefined_name", &name);
    if (ends_with(message, " is not initialized", &name)) return write_finding("unset", &name);
    if (*at == OP_throw_error && ends_with(message, " is read-only", &name)) return write_finding("constant", &name);
    if (ends_with(message, "BigInt division by zero", &name)) return write_finding("division_by_zero", NULL);
    if (ends_with(message, "cannot convert BigInt to number", &name)) return write_finding("big_and_number", NULL);
    find_in_operands(message, at, &stack, top);
}

// The same for one that a module in `node/` has thrown.
static void find_in_library(JSValue error) {
    JSValue maker = JS_IsObject(error) ? constructor_of(JS_VALUE_GET_OBJ(error)) : HOLE;
    JSValue name = own_value(maker, JS_ATOM_name);
    if (is_nodes_own(maker) && JS_IsString(name) && ends_with(name, "AssertionError", &(Line){0})) {
        write_finding("assertion", NULL);
    }
}
