// Wraps the function that was written in a module, and has the host load it.

#pragma once

// The host's limit.
#define MOST_MODULE_BYTES (128 << 10)
// A size is written before what it measures is known, in this many bytes.
#define SIZE_BYTES 3

// It writes the slot of the module's function in our table, which is what a pointer to a function is.
__attribute__((import_module("wasi_snapshot_preview1"), import_name("judge_load")))
int judge_load(const void *module, size_t length, CompiledFunction **function);

static void put_bytes(Buffer *buffer, const void *bytes, int length) {
    for (int i = 0; i < length; i++) put_byte(buffer, ((const uint8_t *)bytes)[i]);
}

static void put_name(Buffer *buffer, const char *name) {
    put_number(buffer, strlen(name));
    put_bytes(buffer, name, strlen(name));
}

static int begin_sized(Buffer *buffer) { return buffer->length += SIZE_BYTES; }

static void end_sized(Buffer *buffer, int start) {
    int size = buffer->length - start;
    if (start > buffer->capacity) return;
    for (int i = 0; i < SIZE_BYTES; i++) {
        buffer->bytes[start - SIZE_BYTES + i] = (size >> 7 * i & 0x7f) | (i + 1 < SIZE_BYTES ? 0x80 : 0);
    }
}

enum { TYPE_SECTION = 1, IMPORT_SECTION, FUNCTION_SECTION, EXPORT_SECTION = 7, CODE_SECTION = 10 };

static int begin_section(Buffer *module, int id, int count) {
    put_byte(module, id);
    int start = begin_sized(module);
    put_number(module, count);
    return start;
}

static void put_types(Buffer *module, const char *letters, int count) {
    put_number(module, count);
    for (int i = 0; i < count; i++)
        put_byte(module, letters[i] == 'i' ? TYPE_I32 : letters[i] == 'l' ? TYPE_I64 : TYPE_F64);
}

static void put_signature(Buffer *module, const char *signature) {
    const char *arrow = strchr(signature, '>');
    put_byte(module, 0x60);
    put_types(module, signature, arrow - signature);
    put_types(module, arrow + 1, strlen(arrow + 1));
}

// Each helper has its own type, and is imported by its slot in our table.
static void put_imports(Buffer *module) {
    int section = begin_section(module, IMPORT_SECTION, wasm.helper_count + 1);
    for (int i = 0; i < wasm.helper_count; i++) {
        char slot[12];
        snprintf(slot, sizeof slot, "%d", (int)wasm.helpers[i].function);
        put_name(module, "table");
        put_name(module, slot);
        put_byte(module, 0);
        put_number(module, i);
    }
    put_name(module, "base");
    put_name(module, "memory");
    put_bytes(module, "\2\0\0", 3);
    end_sized(module, section);
}

static void put_code(Buffer *module) {
    int section = begin_section(module, CODE_SECTION, 1), function = begin_sized(module);
    put_number(module, wasm.local_count);
    for (int i = 0; i < wasm.local_count; i++) put_bytes(module, (uint8_t[]){1, wasm.local_types[i]}, 2);
    put_bytes(module, wasm.body.bytes, wasm.body.length);
    end_sized(module, function);
    end_sized(module, section);
}

static void put_module(Buffer *module) {
    int own_number = wasm.helper_count;
    put_bytes(module, "\0asm\1\0\0\0", 8);

    int section = begin_section(module, TYPE_SECTION, own_number + 1);
    for (int i = 0; i < wasm.helper_count; i++) put_signature(module, wasm.helpers[i].signature);
    put_signature(module, "ii>i");
    end_sized(module, section);

    put_imports(module);

    section = begin_section(module, FUNCTION_SECTION, 1);
    put_number(module, own_number);
    end_sized(module, section);

    section = begin_section(module, EXPORT_SECTION, 1);
    put_name(module, "loaded");
    put_byte(module, 0);
    put_number(module, own_number);
    end_sized(module, section);

    put_code(module);
}

// Null if there is no memory for it, or if the host will load no more.
static CompiledFunction *load_function(void) {
    int capacity = wasm.body.length + MOST_MODULE_BYTES - MOST_BODY_BYTES;
    Buffer module = {PyMem_RawMalloc(capacity), 0, capacity};
    if (module.bytes == NULL) return NULL;
    put_module(&module);
    CompiledFunction *function = NULL;
    if (judge_load(module.bytes, module.length, &function) == EINVAL) report_fault("its module is not valid");
    PyMem_RawFree(module.bytes);
    return function;
}
