// The interpreter's entry point.
//
// While its pack is built it runs twice: `--library FILE...` compiles the standard library, and `--snapshot FILE`
// starts Python and saves its memory. The pack's module begins with that memory, and takes `--check FILE...` or a
// program's own arguments, after `--watch` if the judge watches the run.

#include <fcntl.h>
#include <marshal.h>
#include <sys/stat.h>

#include "compiler/hooks.h"
#include "shortcuts/integers.h"
#include "pycore_import.h"
#include "snapshot.h"

#define LIBRARY "/usr/lib/python3.13"

// The header of a .pyc file for Python 3.13 that has no source to be checked against.
static const char PYC_HEADER[16] = {3571 & 255, 3571 >> 8, '\r', '\n'};

int judge_freeing;
PyObject *judge_spare_ints;
int judge_spare_int_count;

// The module `_launch`, once Python has started.
static PyObject *launch;

// What CPython expects of the generated files that this build does without.
static struct _frozen importers[3];
static const struct _frozen no_modules[1];
static const struct _module_alias no_aliases[1];
const struct _frozen *_PyImport_FrozenBootstrap = importers, *PyImport_FrozenModules;
const struct _frozen *_PyImport_FrozenStdlib = no_modules, *_PyImport_FrozenTest = no_modules;
const struct _module_alias *_PyImport_FrozenAliases = no_aliases;

PyStatus _PyConfig_InitPathConfig(PyConfig *config, int compute) { return PyStatus_Ok(); }

static void require(PyStatus status) {
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
}

static PyObject *must(PyObject *result) {
    if (result != NULL) return result;
    PyErr_Print();
    exit(1);
}

static char *read_file(const char *path, int *size) {
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (file == NULL || fstat(fileno(file), &status) != 0) judge_fail(path);
    char *contents = calloc(status.st_size + 1, 1);
    *size = fread(contents, 1, status.st_size, file);
    fclose(file);
    return contents;
}

static void start_python(int can_import) {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    require(Py_PreInitialize(&preconfig));

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config._install_importlib = config._init_main = can_import;
    config.site_import = config.write_bytecode = 0;
    config.use_hash_seed = config.module_search_paths_set = 1;
    require(PyWideStringList_Append(&config.module_search_paths, L"" LIBRARY));
    require(PyConfig_SetString(&config, &config.stdlib_dir, L"" LIBRARY));
    require(PyConfig_SetString(&config, &config.executable, L"python3"));
    require(PyConfig_SetString(&config, &config.base_executable, L"python3"));
    require(PyConfig_SetString(&config, &config.platlibdir, L"lib"));
    wchar_t **prefixes[] = {&config.prefix, &config.base_prefix, &config.exec_prefix, &config.base_exec_prefix};
    for (size_t i = 0; i < Py_ARRAY_LENGTH(prefixes); i++) require(PyConfig_SetString(&config, prefixes[i], L"/usr"));
    require(Py_InitializeFromConfig(&config));
    PyConfig_Clear(&config);
}

// Nothing can be imported yet, since the import system is among what is compiled. Docstrings are dropped.
static int compile_library(char **paths) {
    start_python(0);
    for (; *paths != NULL; paths++) {
        int size;
        char *source = read_file(*paths, &size), target[PATH_MAX];
        PyObject *code = must(Py_CompileStringExFlags(source, *paths, Py_file_input, NULL, 2));
        snprintf(target, sizeof target, "%sc", *paths);
        FILE *file = fopen(target, "wb");
        if (file == NULL) judge_fail(target);
        fwrite(PYC_HEADER, 1, sizeof PYC_HEADER, file);
        PyMarshal_WriteObjectToFile(code, file, Py_MARSHAL_VERSION);
        if (fclose(file) != 0) judge_fail(target);
        Py_DECREF(code);
        free(source);
    }
    return 0;
}

static struct _frozen read_importer(const char *name, const char *path) {
    int size;
    unsigned char *pyc = (unsigned char *)read_file(path, &size);
    return (struct _frozen){name, pyc + sizeof PYC_HEADER, size - sizeof PYC_HEADER};
}

static int take_snapshot(const char *path) {
    importers[0] = read_importer("_frozen_importlib", LIBRARY "/importlib/_bootstrap.pyc");
    importers[1] = read_importer("_frozen_importlib_external", LIBRARY "/importlib/_bootstrap_external.pyc");
    start_python(1);
    launch = must(PyImport_ImportModule("_launch"));
    must(PyObject_CallMethod(launch, "preload", NULL));
    judge_prepare_compiler();
    judge_save_memory(path);
    return 0;
}

// The program runs from here, with no Python frame below it, so that it can recurse as deep as it would natively.
static int run(char **arguments) {
    judge_compile_when(JUDGE_WHEN_HOT);
    PyObject *list = must(PyList_New(0));
    for (; *arguments != NULL; arguments++) PyList_Append(list, must(PyUnicode_DecodeFSDefault(*arguments)));
    PyObject *code = must(PyObject_CallMethod(launch, "begin", "(O)", list));
    PyObject *globals = PyModule_GetDict(PyImport_AddModule("__main__"));
    PyObject *error = PyEval_EvalCode(code, globals, globals) ? Py_None : PyErr_GetRaisedException();
    // However low the program set the limit, ending needs a few frames.
    Py_SetRecursionLimit(Py_MAX(Py_GetRecursionLimit(), 1000));
    return PyLong_AsLong(must(PyObject_CallMethod(launch, "end", "(O)", error)));
}

int judge_main(char **arguments) {
    if (launch != NULL) return run(arguments + 1);
    return strcmp(arguments[1], "--library") == 0 ? compile_library(arguments + 2) : take_snapshot(arguments[2]);
}
