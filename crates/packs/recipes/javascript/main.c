// The interpreter's entry point, and the few things that the modules in `node/` cannot do in JavaScript.
//
// While its pack is built it runs once, as `--snapshot FILE`, to load those modules and save its memory. The
// pack's module begins with that memory, and takes `--check FILE...` or a program's own arguments, after `--watch` if
// the judge watches the run.

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "quickjs.h"
#include "snapshot.h"
#include "watch.h"

// Below the usual memory limits, so that endless recursion is reported as what it is.
#define STACK_BYTES (120 << 20)

#define FUNCTION(name) static JSValue name(JSContext *js, JSValueConst self, int count, JSValueConst *args)

static JSContext *context;
// What `node/launch.js` exports.
static JSValue launch;

// Stands in for `fmod`. A remainder of whole numbers past 2^31 comes here, and the C library takes it bit by bit.
double __wrap_fmod(double left, double right) {
    extern double __real_fmod(double, double);
    int are_whole = __builtin_trunc(left) == left && __builtin_trunc(right) == right;
    if (are_whole && left > 0 && left < 0x1p63 && right > 0 && right < 0x1p63) return (int64_t)left % (int64_t)right;
    return __real_fmod(left, right);
}

static int integer(JSValueConst value) {
    int32_t result = 0;
    JS_ToInt32(context, &result, value);
    return result;
}

// System calls fail with minus the error number, from which JavaScript makes Node's kind of error.
static JSValue result_or_errno(int64_t result) { return JS_NewInt64(context, result < 0 ? -errno : result); }

// Standard output is held back until the program reads, ends, or has written a good deal.
static ssize_t put(int file, const void *bytes, size_t size) {
    if (file != STDOUT_FILENO) return write(file, bytes, size);
    if (judge_watcher != NULL) judge_note_place(context);
    return fwrite(bytes, 1, size, stdout);
}

FUNCTION(host_write) {
    size_t size;
    if (!JS_IsString(args[1])) {
        uint8_t *bytes = JS_GetUint8Array(js, &size, args[1]);
        return bytes ? result_or_errno(put(integer(args[0]), bytes, size)) : JS_EXCEPTION;
    }
    const char *text = JS_ToCStringLen(js, &size, args[1]);
    if (text == NULL) return JS_EXCEPTION;
    JSValue written = result_or_errno(put(integer(args[0]), text, size));
    JS_FreeCString(js, text);
    return written;
}

// `(file, bytes, position)`, where a negative position is the current one.
FUNCTION(host_read) {
    size_t size;
    uint8_t *bytes = JS_GetUint8Array(js, &size, args[1]);
    if (bytes == NULL) return JS_EXCEPTION;
    fflush(stdout);
    int file = integer(args[0]), position = integer(args[2]);
    return result_or_errno(position < 0 ? read(file, bytes, size) : pread(file, bytes, size, position));
}

// `(path, mode)`, with a mode of `r`, `w` or `a`.
FUNCTION(host_open) {
    const char *path = JS_ToCString(js, args[0]), *mode = JS_ToCString(js, args[1]);
    if (path == NULL || mode == NULL) return JS_EXCEPTION;
    int flags = *mode == 'r' ? O_RDONLY : O_RDWR | O_CREAT | (*mode == 'a' ? O_APPEND : O_TRUNC);
    JSValue file = result_or_errno(open(path, flags, 0666));
    JS_FreeCString(js, path);
    JS_FreeCString(js, mode);
    return file;
}

FUNCTION(host_close) { return result_or_errno(close(integer(args[0]))); }

// The size of a regular file, or null for anything else.
FUNCTION(host_size) {
    struct stat status;
    return fstat(integer(args[0]), &status) == 0 && S_ISREG(status.st_mode) ? JS_NewInt64(js, status.st_size) : JS_NULL;
}

FUNCTION(host_decode) {
    size_t size;
    uint8_t *bytes = JS_GetUint8Array(js, &size, args[0]);
    return bytes ? JS_NewStringLen(js, (char *)bytes, size) : JS_EXCEPTION;
}

FUNCTION(host_encode) {
    size_t size;
    const char *text = JS_ToCStringLen(js, &size, args[0]);
    if (text == NULL) return JS_EXCEPTION;
    JSValue buffer = JS_NewArrayBufferCopy(js, (uint8_t *)text, size);
    JS_FreeCString(js, text);
    return buffer;
}

// `(source, name, isModule, onlyCompile)`
FUNCTION(host_evaluate) {
    size_t size;
    const char *source = JS_ToCStringLen(js, &size, args[0]), *name = JS_ToCString(js, args[1]);
    if (source == NULL || name == NULL) return JS_EXCEPTION;
    int only_compile = JS_ToBool(js, args[3]);
    int type = JS_ToBool(js, args[2]) ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    JSValue result = JS_Eval(js, source, size, name, type | (only_compile ? JS_EVAL_FLAG_COMPILE_ONLY : 0));
    JS_FreeCString(js, source);
    JS_FreeCString(js, name);
    return only_compile && !JS_IsException(result) ? JS_UNDEFINED : result;
}

FUNCTION(host_run_jobs) {
    int status;
    while ((status = JS_ExecutePendingJob(JS_GetRuntime(js), &(JSContext *){NULL})) > 0) {}
    return status < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

FUNCTION(host_clone) {
    size_t size;
    uint8_t *bytes = JS_WriteObject(js, &size, args[0], JS_WRITE_OBJ_REFERENCE);
    if (bytes == NULL) return JS_EXCEPTION;
    JSValue copy = JS_ReadObject(js, bytes, size, JS_READ_OBJ_REFERENCE);
    js_free(js, bytes);
    return copy;
}

// A promise's result and state (pending, fulfilled, rejected), for printing it.
FUNCTION(host_settlement) {
    JSValue parts[] = {JS_NewInt32(js, JS_PromiseState(js, args[0])), JS_PromiseResult(js, args[0])};
    return JS_NewArrayFrom(js, 2, parts);
}

FUNCTION(host_sleep) {
    int milliseconds = integer(args[0]);
    fflush(stdout);
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
    return JS_UNDEFINED;
}

FUNCTION(host_exit) {
    int code = integer(args[0]) & 255;
    if (judge_watcher != NULL && code != 0) judge_send_exit(js, code);
    exit(code);
}

FUNCTION(host_start_watching) {
    if (judge_start_watching(js) & PROBE_WANTS_STREAMS) setvbuf(stdout, NULL, _IONBF, 0);
    return JS_UNDEFINED;
}

// `(firstSite, lines, nameAsJson)`
FUNCTION(host_expect_file) {
    const char *name = JS_ToCString(js, args[2]);
    if (name == NULL) return JS_EXCEPTION;
    judge_expect_file(integer(args[0]), integer(args[1]), name);
    return JS_UNDEFINED;
}

FUNCTION(host_note_uncaught) {
    judge_send_failure(args[0]);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry HOST[] = {
    JS_CFUNC_DEF("write", 2, host_write),       JS_CFUNC_DEF("read", 3, host_read),
    JS_CFUNC_DEF("open", 2, host_open),         JS_CFUNC_DEF("close", 1, host_close),
    JS_CFUNC_DEF("size", 1, host_size),         JS_CFUNC_DEF("decode", 1, host_decode),
    JS_CFUNC_DEF("encode", 1, host_encode),     JS_CFUNC_DEF("evaluate", 4, host_evaluate),
    JS_CFUNC_DEF("runJobs", 0, host_run_jobs),  JS_CFUNC_DEF("clone", 1, host_clone),
    JS_CFUNC_DEF("sleep", 1, host_sleep),       JS_CFUNC_DEF("settlement", 1, host_settlement),
    JS_CFUNC_DEF("exit", 1, host_exit),         JS_CFUNC_DEF("startWatching", 0, host_start_watching),
    JS_CFUNC_DEF("expectFile", 3, host_expect_file), JS_CFUNC_DEF("noteUncaught", 1, host_note_uncaught),
};

static JSValue call_launch(const char *name, int count, JSValueConst *args) {
    JSValue function = JS_GetPropertyStr(context, launch, name);
    JSValue result = JS_Call(context, function, launch, count, args);
    JS_FreeValue(context, function);
    return result;
}

static void track_rejection(JSContext *js, JSValueConst promise, JSValueConst reason, bool is_handled, void *unused) {
    JS_FreeValue(js, call_launch("trackRejection", 3, (JSValueConst[]){promise, reason, JS_NewBool(js, is_handled)}));
}

static JSModuleDef *load_module(JSContext *js, const char *name, void *unused) {
    JSValue source = call_launch("moduleSource", 1, (JSValueConst[]){JS_NewString(js, name)});
    size_t size;
    const char *text = JS_IsException(source) ? NULL : JS_ToCStringLen(js, &size, source);
    if (text == NULL) return NULL;
    JSValue module = JS_Eval(js, text, size, name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

static JSValue must(JSValue result) {
    if (!JS_IsException(result)) return result;
    JSValue error = JS_GetException(context);
    judge_send_failure(error);
    const char *message = JS_ToCString(context, error);
    const char *stack = JS_ToCString(context, JS_GetPropertyStr(context, error, "stack"));
    fprintf(stderr, "Uncaught %s\n%s", message ? message : "InternalError: out of memory", stack ? stack : "");
    exit(1);
}

// `boot.js` is an expression: a function that takes the host's functions and returns `launch`.
static int take_snapshot(const char *path) {
    JSRuntime *runtime = JS_NewRuntime();
    JS_SetMaxStackSize(runtime, STACK_BYTES);
    JS_SetHostPromiseRejectionTracker(runtime, track_rejection, NULL);
    JS_SetModuleLoaderFunc(runtime, NULL, load_module, NULL);
    context = JS_NewContext(runtime);
    JSValue host = JS_NewObject(context);
    JS_SetPropertyFunctionList(context, host, HOST, sizeof HOST / sizeof *HOST);

    FILE *file = fopen("boot.js", "r");
    char *source = NULL;
    ssize_t size = file ? getdelim(&source, &(size_t){0}, '\0', file) : -1;
    if (size < 0) judge_fail("boot.js");
    fclose(file);
    JSValue boot = must(JS_Eval(context, source, size, "node:boot", JS_EVAL_TYPE_GLOBAL));
    launch = must(JS_Call(context, boot, JS_UNDEFINED, 1, &host));
    JS_RunGC(runtime);
    judge_save_memory(path);
    return 0;
}

int judge_main(char **arguments) {
    static char held_output[1 << 16];
    if (context == NULL) return take_snapshot(arguments[2]);
    setvbuf(stdout, held_output, isatty(STDOUT_FILENO) ? _IONBF : _IOFBF, sizeof held_output);
    JSValue list = JS_NewArray(context);
    for (int i = 1; arguments[i] != NULL; i++) {
        JS_SetPropertyUint32(context, list, i - 1, JS_NewString(context, arguments[i]));
    }
    return integer(must(call_launch("main", 1, &list)));
}
