// Works out from bytecode how the source wrote the operands of an instruction, such as `grid[i]`.

#pragma once

#include "values.h"

enum { MOST_OPERANDS = 16 };

// The top of the stack, first. An operand that is not known is empty.
typedef struct {
    Line texts[MOST_OPERANDS];
} Operands;

static void push_operand(Operands *stack, const Line *text) {
    Line pushed = *text;
    memmove(stack->texts + 1, stack->texts, (MOST_OPERANDS - 1) * sizeof(Line));
    stack->texts[0] = pushed;
}

static void pop_operands(Operands *stack, int count) {
    count = least(count, MOST_OPERANDS);
    memmove(stack->texts, stack->texts + count, (MOST_OPERANDS - count) * sizeof(Line));
    for (int i = MOST_OPERANDS - count; i < MOST_OPERANDS; i++) stack->texts[i].length = 0;
}

// How many arguments a call has, or -1 for another instruction.
static int argument_count(const uint8_t *at) {
    if (*at >= OP_call0 && *at <= OP_call3) return *at - OP_call0;
    int format = short_opcode_info(*at).fmt;
    return format == OP_FMT_npop || format == OP_FMT_npop_u16 ? get_u16(at + 1) : -1;
}

// The variable that an instruction reads, if it does.
static JSAtom variable_read(JSFunctionBytecode *code, const uint8_t *at) {
    JSVarDef *locals = code->vardefs + code->arg_count;
    switch (*at) {
    case OP_get_var: return get_u32(at + 1);
    case OP_get_arg: return code->vardefs[get_u16(at + 1)].var_name;
    case OP_get_arg0 ... OP_get_arg3: return code->vardefs[*at - OP_get_arg0].var_name;
    case OP_get_loc:
    case OP_get_loc_check: return locals[get_u16(at + 1)].var_name;
    case OP_get_loc8: return locals[at[1]].var_name;
    case OP_get_loc0 ... OP_get_loc3: return locals[*at - OP_get_loc0].var_name;
    case OP_get_var_ref:
    case OP_get_var_ref_check: return code->closure_var[get_u16(at + 1)].var_name;
    case OP_get_var_ref0 ... OP_get_var_ref3: return code->closure_var[*at - OP_get_var_ref0].var_name;
    default: return JS_ATOM_NULL;
    }
}

// Writes `.name` or `[key]` if the instruction uses a property, and returns where the object is on the stack, or -1.
static int put_access(Line *line, const uint8_t *at, const Operands *stack) {
    int is_write = *at == OP_put_field || *at == OP_put_array_el;
    switch (*at) {
    case OP_get_length: return put_text(line, ".length"), 0;
    case OP_get_field:
    case OP_get_field2:
    case OP_put_field: return put_text(line, "."), put_atom(line, get_u32(at + 1)), is_write;
    case OP_get_array_el:
    case OP_get_array_el2:
    case OP_to_propkey2:
    case OP_put_array_el:
        put_text(line, "[");
        stack->texts[is_write].length > 0 ? put_line(line, &stack->texts[is_write]) : put_character(line, ELLIPSIS);
        return put_text(line, "]"), is_write + 1;
    default: return -1;
    }
}

// Writes the value that an instruction leaves on top, if that is known.
static void put_result(Line *line, JSFunctionBytecode *code, const uint8_t *at, const Operands *stack) {
    const Line *texts = stack->texts;
    Line access = {0};
    int object = put_access(&access, at, stack), arguments = argument_count(at);
    JSAtom variable = variable_read(code, at);
    if (variable != JS_ATOM_NULL) {
        put_atom(line, variable);
    } else if (object >= 0 && texts[object].length > 0) {
        put_line(line, &texts[object]), put_line(line, &access);
    } else if (*at >= OP_push_minus1 && *at <= OP_push_7) {
        put_integer(line, *at - OP_push_0);
    } else if (*at == OP_push_i8 || *at == OP_push_i16) {
        put_integer(line, *at == OP_push_i8 ? get_i8(at + 1) : get_i16(at + 1));
    } else if (*at == OP_push_atom_value) {
        put_text(line, "'"), put_atom(line, get_u32(at + 1)), put_text(line, "'");
    } else if (arguments >= 0 && arguments < MOST_OPERANDS && *at != OP_array_from && texts[arguments].length > 0) {
        put_line(line, &texts[arguments]), put_text(line, arguments > 0 ? "(…)" : "()");
    } else if ((*at == OP_add || *at == OP_sub) && texts[0].length > 0 && texts[1].length > 0) {
        // Brackets would be needed around a longer right side.
        for (int i = 0; i < texts[0].length; i++) {
            if (texts[0].characters[i] == ' ') return;
        }
        put_line(line, &texts[1]), put_text(line, *at == OP_add ? " + " : " - "), put_line(line, &texts[0]);
    }
}

static void run_on_texts(JSFunctionBytecode *code, const uint8_t *at, Operands *stack) {
    if (*at == OP_to_propkey || *at == OP_to_propkey2 || *at == OP_to_object) return;
    if (*at == OP_dup) return push_operand(stack, &stack->texts[0]);
    if (*at == OP_dup2) return push_operand(stack, &stack->texts[1]), push_operand(stack, &stack->texts[1]);
    Line result = {0}, below = {0};
    if (*at == OP_get_loc0_loc1) {
        put_atom(&below, code->vardefs[code->arg_count].var_name);
        put_atom(&result, code->vardefs[code->arg_count + 1].var_name);
    }
    put_result(&result, code, at, stack);
    JSOpCode info = short_opcode_info(*at);
    pop_operands(stack, info.n_pop + max_int(argument_count(at), 0));
    for (int i = 1; i <= info.n_push; i++) push_operand(stack, i == info.n_push ? &result : &below);
}

static const uint8_t *jump_target(const uint8_t *at) {
    switch (short_opcode_info(*at).fmt) {
    case OP_FMT_label8: return at + 1 + get_i8(at + 1);
    case OP_FMT_label16: return at + 1 + get_i16(at + 1);
    case OP_FMT_label: return at + 1 + get_i32(at + 1);
    default: return NULL;
    }
}

// Gives the last instruction that begins before `next`, and its operands.
static const uint8_t *instruction_before(JSFunctionBytecode *code, const uint8_t *next, Operands *stack) {
    // Only what follows the last mark, or the last place where two paths meet, is sure to have run.
    const uint8_t *start = code->byte_code_buf, *last = start;
    for (const uint8_t *at = start; at < next; last = at, at += short_opcode_info(*at).size) {
        const uint8_t *target = *at == OP_invalid ? at : jump_target(at);
        if (target != NULL && target > start && target < next) start = target;
    }
    pop_operands(stack, MOST_OPERANDS);
    for (const uint8_t *at = start; at < last; at += short_opcode_info(*at).size) run_on_texts(code, at, stack);
    return last;
}
