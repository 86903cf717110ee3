// The built-in module `_probe`: follows the student's calls in a run that is watched, and describes them to the judge.

#include "marks.h"
#include "opcode.h"
#include "values.h"

// Reading more would mostly be undone again.
enum { LINE_READ_BYTES = 1024 };

// A call of the student's that is running.
typedef struct {
    _PyInterpreterFrame *frame;
    uint32_t site;
} Call;

// One that is to be described.
typedef struct {
    _PyInterpreterFrame *frame;
    PyObject **locals;
    int line;
} Shown;

Probe *judge_watcher;
static bool wants_lines, has_sent_lack_of_memory;
// By the name that code has for a file of the student's: its first site, and the judge's name for it as JSON.
static PyObject *files;
// By depth. The first stands for no call.
static Call *calls;
static uint32_t most_calls;

static PyObject *file_of(_PyInterpreterFrame *frame) {
    return PyDict_GetItem(files, _PyFrame_GetCode(frame)->co_filename);
}

static int first_site(PyObject *file) { return PyLong_AsLong(PyTuple_GET_ITEM(file, 0)); }

int judge_marked_site(PyObject *filename) {
    PyObject *file = wants_lines ? PyDict_GetItem(files, filename) : NULL;
    return file != NULL ? first_site(file) : -1;
}

static bool is_top_level(_PyInterpreterFrame *frame) {
    return _PyUnicode_EqualToASCIIString(_PyFrame_GetCode(frame)->co_name, "<module>");
}

// Whether a value is part of the program rather than of its data.
static bool is_definition(PyObject *value) {
    PyTypeObject *type = Py_TYPE(value);
    if (PyModule_Check(value) || PyType_Check(value)) return true;
    if (!is_class(type)) return type->tp_call != NULL || type->tp_descr_get != NULL;
    PyObject *module = PyDict_GetItem(type->tp_dict, &_Py_ID(__module__));
    return module != NULL && PyUnicode_Check(module) &&
           (_PyUnicode_EqualToASCIIString(module, "typing") || _PyUnicode_EqualToASCIIString(module, "__future__"));
}

// Null if it has no value, or is the compiler's own.
static PyObject *local_value(const Shown *call, int index, PyObject **name) {
    PyCodeObject *code = _PyFrame_GetCode(call->frame);
    PyObject *value = call->locals[index];
    *name = PyTuple_GET_ITEM(code->co_localsplusnames, index);
    if (value == NULL || PyUnicode_READ_CHAR(*name, 0) == '.') return NULL;
    bool may_be_cell = _PyLocals_GetKind(code->co_localspluskinds, index) & (CO_FAST_CELL | CO_FAST_FREE);
    return may_be_cell && PyCell_Check(value) ? PyCell_GET(value) : value;
}

static bool has_local(const Shown *call, PyObject *wanted) {
    PyObject *name;
    for (int i = 0; call != NULL && i < _PyFrame_GetCode(call->frame)->co_nlocalsplus; i++) {
        if (local_value(call, i, &name) != NULL && name == wanted) return true;
    }
    return false;
}

static void describe_locals(const Shown *call) {
    PyCodeObject *code = _PyFrame_GetCode(call->frame);
    for (int i = 0; i < code->co_nlocalsplus; i++) {
        PyObject *name, *value = local_value(call, i, &name);
        bool is_parameter = i < code->co_argcount + code->co_kwonlyargcount;
        if (value != NULL && (is_parameter || !is_definition(value))) describe_variable(name, value);
    }
}

// The variables of a comprehension hide those of a module or a class, and are the only locals that these have.
static void describe_namespace(PyObject *names, const Shown *call) {
    PyObject *name, *value;
    for (Py_ssize_t place = 0; names != NULL && PyDict_Next(names, &place, &name, &value);) {
        bool is_shown = PyUnicode_Check(name) && !is_dunder(name) && !is_definition(value) && !has_local(call, name);
        if (is_shown) describe_variable(name, value);
    }
    if (call != NULL) describe_locals(call);
}

static void describe_calls(const Shown *shown, int count, uint32_t depth) {
    const Shown *top_level = NULL;
    begin_frames(depth);
    for (const Shown *call = shown; call < shown + count; call++) {
        PyCodeObject *code = _PyFrame_GetCode(call->frame);
        Line function = {0};
        if (!is_top_level(call->frame)) put_str(&function, code->co_name);
        begin_frame(&function, PyBytes_AS_STRING(PyTuple_GET_ITEM(file_of(call->frame), 1)), call->line);
        if (call <= shown + 1) nodes_left = NODES_PER_SCOPE;
        if (function.length > 0) describe_namespace(code->co_flags & CO_OPTIMIZED ? NULL : call->frame->f_locals, call);
        else if (call->frame->f_globals == shown->frame->f_globals) top_level = call;
        end_frame();
    }
    begin_globals();
    nodes_left = NODES_PER_SCOPE;
    describe_namespace(shown->frame->f_globals, top_level);
    end_globals();
}

__attribute__((noinline)) static void send_running_calls(ProbeEvent event) {
    Shown shown[MOST_FRAMES];
    uint32_t depth = judge_watcher->depth, count = least(depth, MOST_FRAMES);
    for (uint32_t i = 0; i < count; i++) {
        Call call = calls[depth - i];
        shown[i] = (Shown){call.frame, call.frame->localsplus, call.site - first_site(file_of(call.frame))};
    }
    describe_calls(shown, count, depth);
    send_state(event);
}

// A `MemoryError` is about to be raised. There may be no room for its traceback, so the running calls are sent instead.
void judge_lacking_memory(void) {
    if (judge_watcher == NULL || judge_watcher->depth == 0 || has_sent_lack_of_memory) return;
    has_sent_lack_of_memory = true;
    send_running_calls(PROBE_FAILURE);
}

__attribute__((noinline)) static bool make_room_for_calls(void) {
    uint32_t wanted = 2 * most_calls + 256;
    Call *more = realloc(calls, wanted * sizeof *calls);
    if (more != NULL) calls = more, most_calls = wanted;
    return more != NULL;
}

// Runs a mark. An error that leaves a frame, whoever's it is, counts as `MARK_LEAVE`.
void judge_mark(_PyInterpreterFrame *frame, int mark) {
    Probe *probe = judge_watcher;
    uint32_t depth = probe->depth, site = mark >> 1;
    Call *call = &calls[depth];
    if (call->frame != frame) {
        if (site == 0 || (depth + 1 == most_calls && !make_room_for_calls())) return;
        call = &calls[++depth];
        *call = (Call){frame, site};
        probe->depth = depth, probe->site = site;
        if (mark & MARK_RESUMED) return;
    } else if (mark == MARK_LEAVE) {
        probe->depth = depth - 1;
        if (depth > 1) probe->site = call[-1].site;
        return;
    } else if (site == call->site) {
        return;
    } else if (mark != MARK_AGAIN) {
        call->site = site;
    }
    if (probe_line(probe, call->site, depth)) send_running_calls(PROBE_STATE);
}

// The locals that `judge_handling` kept when this error passed, or null. The error itself comes first.
static PyObject **kept_locals(PyFrameObject *frame, PyObject *error) {
    PyObject *kept = frame->f_locals_cache;
    bool is_for_error = kept != NULL && PyTuple_Check(kept) && PyTuple_GET_ITEM(kept, 0) == error;
    return is_for_error ? &PyTuple_GET_ITEM(kept, 1) : NULL;
}

// An error is about to be handled. A comprehension's handler drops its variables, which may be what explains the error.
void judge_handling(_PyInterpreterFrame *frame, _Py_CODEUNIT *handler, PyObject *error) {
    PyFrameObject *object = frame->frame_obj;
    if (handler->op.code != SWAP || object == NULL || kept_locals(object, error) != NULL) return;
    int count = _PyFrame_GetCode(frame)->co_nlocalsplus;
    PyObject *kept = PyTuple_New(1 + count);
    if (kept == NULL) return PyErr_Clear();
    PyTuple_SET_ITEM(kept, 0, Py_NewRef(error));
    for (int i = 0; i < count; i++) PyTuple_SET_ITEM(kept, 1 + i, Py_XNewRef(frame->localsplus[i]));
    // Only `PyEval_GetLocals` uses this field, and nothing calls that.
    Py_XSETREF(object->f_locals_cache, kept);
}

static Shown shown_at(PyTracebackObject *entry, PyObject *error) {
    _PyInterpreterFrame *frame = entry->tb_frame->f_frame;
    PyObject **kept = kept_locals(entry->tb_frame, error);
    int line = PyCode_Addr2Line(_PyFrame_GetCode(frame), entry->tb_lasti);
    return (Shown){frame, kept != NULL ? kept : frame->localsplus, Py_MAX(line, 0)};
}

static PyObject *locals_as_dict(const Shown *call) {
    PyObject *locals = PyDict_New();
    for (int i = 0; locals != NULL && i < _PyFrame_GetCode(call->frame)->co_nlocalsplus; i++) {
        PyObject *name, *value = local_value(call, i, &name);
        if (value != NULL && PyDict_SetItem(locals, name, value) < 0) Py_CLEAR(locals);
    }
    return locals;
}

// Sends the state in which an error was raised. Gives the student's last entry in its traceback and the locals there.
static PyObject *send_failure(PyObject *module, PyObject *error) {
    if (!PyExceptionInstance_Check(error)) return PyErr_Format(PyExc_TypeError, "an error is needed");
    if (has_sent_lack_of_memory && PyErr_GivenExceptionMatches(error, PyExc_MemoryError)) Py_RETURN_NONE;
    PyTracebackObject *last[MOST_FRAMES], *entry = (PyTracebackObject *)((PyBaseExceptionObject *)error)->traceback;
    uint32_t depth = 0;
    for (; entry != NULL && PyTraceBack_Check(entry); entry = entry->tb_next) {
        // A call that raises an error again is listed twice.
        bool is_repeated = entry->tb_next != NULL && entry->tb_next->tb_frame == entry->tb_frame;
        if (!is_repeated && file_of(entry->tb_frame->f_frame) != NULL) last[depth++ % MOST_FRAMES] = entry;
    }
    if (depth == 0) Py_RETURN_NONE;
    Shown shown[MOST_FRAMES];
    int count = least(depth, MOST_FRAMES);
    for (int i = 0; i < count; i++) shown[i] = shown_at(last[(depth - 1 - i) % MOST_FRAMES], error);
    describe_calls(shown, count, depth);
    send_state(PROBE_FAILURE);
    return Py_BuildValue("ON", last[(depth - 1) % MOST_FRAMES], locals_as_dict(shown));
}

// Sends that state again, with a finding that is given as JSON.
static PyObject *send_finding(PyObject *module, PyObject *finding) {
    const char *text = PyUnicode_AsUTF8(finding);
    if (text == NULL) return NULL;
    json_next("\"finding\":"), json_raw(text);
    send_state(PROBE_FAILURE);
    Py_RETURN_NONE;
}

static PyObject *send_end(PyObject *module, PyObject *globals) {
    begin_frames(0);
    begin_globals();
    nodes_left = NODES_PER_SCOPE;
    describe_namespace(globals, NULL);
    end_globals();
    send_state(PROBE_END);
    Py_RETURN_NONE;
}

// A short `repr` that runs none of the program's code.
static PyObject *brief(PyObject *module, PyObject *value) {
    Line line = {0};
    put_value(&line, value, NULL);
    if (is_full(&line)) line.characters[LINE_LENGTH - 1] = ELLIPSIS;
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, line.characters, least(line.length, LINE_LENGTH));
}

// Stands in for `readinto` of the standard input, and stops at the end of a line.
static PyObject *read_line_into(PyObject *module, PyObject *target) {
    Py_buffer view;
    if (PyObject_GetBuffer(target, &view, PyBUF_WRITABLE) < 0) return NULL;
    Py_ssize_t count = _Py_read(STDIN_FILENO, view.buf, least(view.len, LINE_READ_BYTES));
    char *end = count > 0 ? memchr(view.buf, '\n', count) : NULL;
    int extra = end != NULL ? (char *)view.buf + count - (end + 1) : 0;
    if (extra > 0 && lseek(STDIN_FILENO, -extra, SEEK_CUR) >= 0) count -= extra;
    PyBuffer_Release(&view);
    return count < 0 ? NULL : PyLong_FromSsize_t(count);
}

// `start(files, deque, array, Decimal)` gives whether the judge wants lines, and whether it wants streams.
static PyObject *start(PyObject *module, PyObject *arguments) {
    if (!PyArg_ParseTuple(arguments, "OOOO", &files, &deque_type, &array_type, &decimal_type)) return NULL;
    Py_INCREF(arguments);
    fields_name = PyUnicode_InternFromString("_fields");
    Probe *probe = calloc(1, sizeof *probe);
    json = malloc(JSON_BYTES);
    if (fields_name == NULL || probe == NULL || json == NULL || !make_room_for_calls()) return PyErr_NoMemory();
    calls[0] = (Call){0};
    judge_watcher = probe;
    int wishes = judge_probe(PROBE_START, (uintptr_t)probe, 0, 0);
    wants_lines = wishes & PROBE_WANTS_LINES;
    return Py_BuildValue("NN", PyBool_FromLong(wants_lines), PyBool_FromLong(wishes & PROBE_WANTS_STREAMS));
}

static PyMethodDef functions[] = {
    {"start", start, METH_VARARGS},
    {"send_failure", send_failure, METH_O},
    {"send_finding", send_finding, METH_O},
    {"send_end", send_end, METH_O},
    {"brief", brief, METH_O},
    {"read_line_into", read_line_into, METH_O},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_probe", .m_methods = functions};

PyObject *PyInit__probe(void) { return PyModuleDef_Init(&definition); }
