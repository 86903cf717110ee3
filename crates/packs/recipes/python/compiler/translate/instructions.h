// Which function translates each instruction. The interpreter runs the others, and those that a translator refuses.

#pragma once

// It is given the instruction's argument. If it refuses, it has written nothing.
typedef bool Translator(int argument);

static bool translate_nothing(int unused) { return true; }

static bool translate_pop(int unused) {
    pop(1);
    return true;
}

static bool translate_null(int unused) {
    push_constant(NULL);
    return true;
}

static bool translate_constant(int index) {
    push_constant(PyTuple_GET_ITEM(job->code->co_consts, index));
    return true;
}

static bool translate_return(int unused) { return end_turn(ENDED_BY_RETURN); }

static bool translate_return_constant(int index) { return translate_constant(index) && translate_return(0); }

static bool translate_yield(int unused) { return end_turn(ENDED_BY_YIELD); }

// A string is its own text.
static bool translate_format(int unused) {
    if (current()->is_generic || !is_only(operand_kinds(0), STRINGS)) return escape(escape_format, 0);
    expect_type(from_top(0), &PyUnicode_Type);
    return true;
}

static bool translate_function_attribute(int which) {
    return which == MAKE_FUNCTION_CLOSURE && escape(escape_set_closure, 0);
}

// The helper of an instruction that has only a general form.
static const void *general_helper(int opcode) {
    switch (opcode) {
    case BINARY_SLICE: return escape_slice;
    case BUILD_MAP: return escape_build_dict;
    case BUILD_SLICE: return escape_build_slice;
    case BUILD_STRING: return escape_build_string;
    case CALL_INTRINSIC_1: return escape_intrinsic;
    case CALL_KW: return escape_call_with_names;
    case DELETE_SUBSCR: return escape_delete_subscript;
    case FORMAT_WITH_SPEC: return escape_format_with_spec;
    case LIST_EXTEND: return escape_extend;
    case MAKE_FUNCTION: return escape_make_function;
    case STORE_SLICE: return escape_store_slice;
    default: return NULL;
    }
}

static bool translate_general(int argument) { return escape(general_helper(current()->opcode), argument); }

static Translator *translator_of(int opcode) {
    switch (opcode) {
    // An entry checks all that `RESUME` would.
    case NOP: case RESUME: return translate_nothing;
    case POP_TOP: case END_FOR: return translate_pop;
    case PUSH_NULL: return translate_null;
    case LOAD_CONST: return translate_constant;
    case COPY: return translate_copy;
    case SWAP: return translate_swap;
    case LOAD_FAST: case LOAD_FAST_CHECK: case LOAD_DEREF: case LOAD_GLOBAL: case LOAD_NAME: return translate_load;
    case STORE_FAST: case STORE_DEREF: case STORE_GLOBAL: case STORE_NAME: return translate_store;
    case LOAD_FAST_AND_CLEAR: return translate_load_and_clear;
    case FORMAT_SIMPLE: return translate_format;
    case SET_FUNCTION_ATTRIBUTE: return translate_function_attribute;
    case BINARY_OP: return translate_binary;
    case UNARY_NEGATIVE: return translate_negative;
    case UNARY_INVERT: return translate_invert;
    case COMPARE_OP: return translate_compare;
    case IS_OP: return translate_is;
    case TO_BOOL: return translate_to_bool;
    case UNARY_NOT: return translate_not;
    case BUILD_LIST: case BUILD_TUPLE: return translate_build;
    case UNPACK_SEQUENCE: return translate_unpack;
    case LIST_APPEND: return translate_list_append;
    case BINARY_SUBSCR: return translate_subscript;
    case STORE_SUBSCR: return translate_store_subscript;
    case CONTAINS_OP: return translate_contains;
    case MAP_ADD: return translate_map_add;
    case SET_ADD: return translate_set_add;
    case LOAD_ATTR: return translate_load_attribute;
    case STORE_ATTR: return translate_store_attribute;
    case CALL: return translate_call;
    case RETURN_VALUE: return translate_return;
    case RETURN_CONST: return translate_return_constant;
    case YIELD_VALUE: return translate_yield;
    case GET_ITER: return translate_get_iterator;
    case FOR_ITER: return translate_for;
    case JUMP_FORWARD: case JUMP_BACKWARD: case JUMP_BACKWARD_NO_INTERRUPT: return translate_jump;
    case POP_JUMP_IF_TRUE: case POP_JUMP_IF_FALSE: case POP_JUMP_IF_NONE: case POP_JUMP_IF_NOT_NONE:
        return translate_conditional_jump;
    default: return general_helper(opcode) ? translate_general : NULL;
    }
}
