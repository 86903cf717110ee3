// Follows the student's calls in a run that is watched, and describes them to the judge. `quickjs.c` includes this at
// its end, since it needs the structures that are private to that file.
//
// A frame is the student's if it has run a mark. Its depth is worked out at the first one, and again after a pause.

#include "findings.h"
#include "values.h"

// An error's variables are gone by the time it turns out to be uncaught, so each is described when it is thrown. After
// this many, only the innermost call is, and without the parts of its values.
enum { MOST_ERRORS_IN_FULL = 200 };

Probe *judge_watcher;
static bool wants_lines;
static const JudgeFile *files, *expected_file;
// The error whose state is in `json`.
static JSValue described_error = JS_UNINITIALIZED;
static uint32_t errors_described;

int judge_start_watching(JSContext *js) {
    watched_runtime = js->rt;
    judge_watcher = calloc(1, sizeof *judge_watcher);
    json = malloc(JSON_BYTES);
    if (judge_watcher == NULL || json == NULL) abort();
    int wishes = judge_probe(PROBE_START, (uintptr_t)judge_watcher, 0, 0);
    wants_lines = wishes & PROBE_WANTS_LINES;
    return wishes;
}

void judge_expect_file(uint32_t first_site, uint32_t lines, const char *name) {
    JudgeFile *file = malloc(sizeof *file);
    if (file == NULL) return;
    *file = (JudgeFile){first_site, lines, name, files};
    files = expected_file = file;
}

static const JudgeFile *judge_take_file(void) {
    const JudgeFile *file = expected_file;
    expected_file = NULL;
    return file;
}

static void judge_emit_mark(JSParseState *parser, int line, uint32_t round) {
    JSFunctionDef *function = parser->cur_func;
    // The wrapper of a CommonJS file, and what a driver adds to its end, are not the student's.
    bool is_wrapper = function->is_eval && !function->module;
    if (parser->judge_file == NULL || is_wrapper || line > parser->judge_file->lines) return;
    uint32_t scope = function->scope_first < MARK_MOST_VARIABLES ? function->scope_first + 1 : 0;
    emit_source_loc_at(parser, line, 1);
    emit_op(parser, OP_invalid);
    emit_u32(parser, round | scope << MARK_SCOPE_SHIFT | (parser->judge_file->first_site + line));
}

static void judge_before_statement(JSParseState *parser) {
    int token = parser->token.val;
    bool does_nothing = token == '{' || token == ';' || token == TOK_FUNCTION || token == TOK_TRY || token == TOK_DO;
    if (!does_nothing && token != TOK_WHILE) judge_emit_mark(parser, parser->token.line_num, 0);
}

static void judge_before_opcode(JSParseState *parser, int opcode) {
    bool returns = opcode == OP_return || opcode == OP_return_undef || opcode == OP_return_async;
    bool pauses = opcode == OP_await || opcode == OP_yield || opcode == OP_yield_star || opcode == OP_async_yield_star;
    if (wants_lines && (returns || pauses)) emit_u8(parser, OP_invalid), emit_u32(parser, MARK_LEAVE);
}

// This frame if it is the student's, or else the nearest one outside it that is.
static JSStackFrame *students_frame(JSStackFrame *frame) {
    while (frame != NULL && (JS_GetFunctionBytecode(frame->cur_func) == NULL || frame->judge_mark == 0)) {
        frame = frame->prev_frame;
    }
    return frame;
}

static uint32_t depth_of(JSStackFrame *frame) {
    if (frame != NULL && frame->judge_depth == 0) frame->judge_depth = 1 + depth_of(students_frame(frame->prev_frame));
    return frame != NULL ? frame->judge_depth : 0;
}

static void note_place(JSStackFrame *frame) {
    judge_watcher->depth = depth_of(frame);
    if (frame != NULL) judge_watcher->site = (uint16_t)frame->judge_mark;
}

void judge_note_place(JSContext *js) {
    if (wants_lines) note_place(students_frame(js->rt->current_stack_frame));
}

static bool is_top_level(JSFunctionBytecode *code) {
    Line last = {0};
    if (code->arg_count == 5) put_atom(&last, code->vardefs[4].var_name);
    bool is_wrapper = last.length == 9 && memcmp(last.characters, U"__dirname", 9 * sizeof(uint32_t)) == 0;
    return is_wrapper || code->func_name == JS_ATOM__eval_;
}

// The names that a scope has shown so far, since inner variables hide outer ones.
typedef struct {
    int count;
    Part variables[MOST_PARTS];
} Scope;

// Whether a value is part of the program rather than of its data.
static bool is_definition(JSValue value) {
    if (!JS_IsObject(value)) return false;
    JSObject *object = JS_VALUE_GET_OBJ(value);
    // What `require` gives for one of Node's modules is a plain object, known by its functions.
    enum { FEW = 4 };
    Part first[FEW];
    int count = object->class_id == JS_CLASS_OBJECT ? list_properties(object, first, FEW, FEW) : 0;
    for (int i = 0; i < count; i++) {
        if (is_nodes_own(first[i].value)) return true;
    }
    return is_function(value) || object->class_id == JS_CLASS_MODULE_NS;
}

static void add_variable(Scope *scope, JSAtom name, JSValue value, bool is_parameter) {
    if (name == JS_ATOM_NULL || __JS_AtomIsTaggedInt(name) || JS_IsUninitialized(value)) return;
    JSString *text = watched_runtime->atom_array[name];
    bool is_internal = name == JS_ATOM_arguments || name == JS_ATOM_new_target || name == JS_ATOM_this_active_func ||
                       text->len == 0 || string_get(text, 0) == '<' || string_get(text, 0) == '#';
    bool is_unused_this = name == JS_ATOM_this && !JS_IsObject(value);
    if (is_internal || is_unused_this || (!is_parameter && is_definition(value)) || scope->count == MOST_PARTS) return;
    for (int i = 0; i < scope->count; i++) {
        if (JS_VALUE_GET_INT(scope->variables[i].key) == name) return;
    }
    scope->variables[scope->count++] = (Part){js_int32(name), value};
}

static void add_locals(Scope *scope, JSStackFrame *frame, JSFunctionBytecode *code) {
    JSVarDef *locals = code->vardefs + code->arg_count;
    int first = scope->count, last_in_scope = (frame->judge_mark >> MARK_SCOPE_SHIFT & MARK_MOST_VARIABLES) - 1;
    for (int i = last_in_scope; i >= 0; i = locals[i].scope_next) {
        if (locals[i].scope_level > 0) add_variable(scope, locals[i].var_name, frame->var_buf[i], false);
    }
    for (int i = code->var_count - 1; i >= 0; i--) {
        if (locals[i].scope_level == 0) add_variable(scope, locals[i].var_name, frame->var_buf[i], false);
    }
    for (int i = is_top_level(code) ? -1 : code->arg_count - 1; i >= 0; i--) {
        add_variable(scope, code->vardefs[i].var_name, frame->arg_buf[i], true);
    }
    // They were added from the inside out, and are shown in the order of the source.
    for (int left = first, right = scope->count - 1; left < right; left++, right--) {
        Part moved = scope->variables[left];
        scope->variables[left] = scope->variables[right], scope->variables[right] = moved;
    }
}

static void add_captured(Scope *scope, JSStackFrame *frame, JSFunctionBytecode *code) {
    JSVarRef **values = JS_VALUE_GET_OBJ(frame->cur_func)->u.func.var_refs;
    for (int i = 0; i < code->closure_var_count; i++) {
        if (values[i] != NULL) add_variable(scope, code->closure_var[i].var_name, *values[i]->pvalue, false);
    }
}

static void describe_scope(const Scope *scope) {
    for (int i = 0; i < scope->count; i++) describe_variable(scope->variables[i].key, scope->variables[i].value);
}

static void describe_frame(JSContext *js, JSStackFrame *frame, JSFunctionBytecode *code) {
    uint32_t site = (uint16_t)frame->judge_mark;
    const JudgeFile *file = files;
    while (site <= file->first_site || site > file->first_site + file->lines) file = file->earlier;
    // A statement may have several lines.
    uint32_t line = find_line_num(js, code, frame->cur_pc - code->byte_code_buf - 1, &(int){0});
    Line function = {0};
    Scope scope = {0};
    if (!is_top_level(code)) {
        put_name_of(&function, frame->cur_func);
        if (function.length == 0) put_text(&function, "<anonymous>");
        add_locals(&scope, frame, code);
    }
    begin_frame(&function, file->name, line <= file->lines ? line : site - file->first_site);
    describe_scope(&scope);
    end_frame();
}

// The globals are what the innermost call has from outside, what the top level has, and what was never declared.
static void describe_globals(JSContext *js, JSStackFrame *innermost, JSStackFrame *top_level) {
    Scope scope = {0};
    if (innermost != top_level) add_captured(&scope, innermost, JS_GetFunctionBytecode(innermost->cur_func));
    if (top_level != NULL) {
        add_locals(&scope, top_level, JS_GetFunctionBytecode(top_level->cur_func));
        add_captured(&scope, top_level, JS_GetFunctionBytecode(top_level->cur_func));
    }
    Part undeclared[MOST_PARTS];
    int count = list_properties(JS_VALUE_GET_OBJ(js->global_obj), undeclared, MOST_PARTS, MOST_PARTS);
    for (int i = 0; i < count; i++) {
        JSAtom name = JS_VALUE_GET_INT(undeclared[i].key);
        // Predefined atoms name QuickJS's own globals.
        if (!__JS_AtomIsConst(name)) add_variable(&scope, name, undeclared[i].value, false);
    }
    describe_scope(&scope);
}

static void describe_calls(JSContext *js, JSStackFrame *innermost, bool is_in_full) {
    JSStackFrame *frame = innermost, *top_level = NULL;
    JSAtom file = JS_GetFunctionBytecode(innermost->cur_func)->filename;
    begin_frames(depth_of(innermost));
    int most = is_in_full ? MOST_FRAMES : 1;
    for (int i = 0; frame != NULL && i < most; i++, frame = students_frame(frame->prev_frame)) {
        JSFunctionBytecode *code = JS_GetFunctionBytecode(frame->cur_func);
        if (i <= 1) nodes_left = is_in_full ? NODES_PER_SCOPE : 0;
        if (code->filename == file && is_top_level(code)) top_level = frame;
        describe_frame(js, frame, code);
    }
    begin_globals();
    nodes_left = is_in_full ? NODES_PER_SCOPE : 0;
    describe_globals(js, innermost, top_level);
    end_globals();
}

static void forget_error(JSContext *js) {
    JS_FreeValue(js, described_error);
    described_error = JS_UNINITIALIZED;
}

__attribute__((noinline)) static void send_running_calls(JSContext *js, JSStackFrame *frame) {
    forget_error(js);
    describe_calls(js, frame, true);
    send_state(PROBE_STATE);
}

__attribute__((noinline)) static void judge_mark(JSContext *js, JSStackFrame *frame, uint32_t mark) {
    if (mark == MARK_LEAVE) {
        frame->judge_depth = 0;
        return note_place(students_frame(frame->prev_frame));
    }
    uint16_t site = mark;
    bool is_step = mark & MARK_ROUND || site != (uint16_t)frame->judge_mark;
    frame->judge_mark = mark;
    uint32_t depth = frame->judge_depth != 0 ? frame->judge_depth : depth_of(frame);
    if (is_step && wants_lines && probe_line(judge_watcher, site, depth)) send_running_calls(js, frame);
}

// An error has reached a frame, whose next instruction and stack are given.
__attribute__((noinline)) static void judge_thrown(JSContext *js, JSStackFrame *frame, uint8_t *next, JSValue *top) {
    JSValue error = js->rt->current_exception;
    // Equal values that are not objects may yet be two errors.
    bool is_thrown_anew = !JS_IsObject(error) && frame->judge_mark != 0 && next[-1] == OP_throw;
    JSStackFrame *innermost = error != described_error || is_thrown_anew ? students_frame(frame) : NULL;
    if (innermost == NULL) return;
    forget_error(js);
    described_error = js_dup(error);
    frame->cur_pc = next;
    describe_calls(js, innermost, errors_described++ < MOST_ERRORS_IN_FULL);
    innermost == frame ? find(error, JS_GetFunctionBytecode(frame->cur_func), next, top) : find_in_library(error);
}

void judge_send_failure(JSValueConst error) {
    if (error == described_error) send_state(PROBE_FAILURE);
}

void judge_send_exit(JSContext *js, int code) {
    JSStackFrame *innermost = students_frame(js->rt->current_stack_frame);
    if (innermost == NULL) return;
    Line text = {0};
    put_integer(&text, code);
    describe_calls(js, innermost, true);
    begin_finding("exit"), add_to_finding("code", &text), end_finding();
    send_state(PROBE_FAILURE);
}
