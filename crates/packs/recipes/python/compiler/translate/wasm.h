// Writes the body of one WebAssembly function, as in `emit(GET(x), I64(1), I64_ADD, SET(x))`.

#pragma once

typedef struct {
    uint8_t code;
    // For an access, the logarithm of the alignment that it claims. For a block, its type.
    uint8_t detail;
    int64_t operand;
} Op;

enum { TYPE_I32 = 0x7f, TYPE_I64 = 0x7e, TYPE_F64 = 0x7c, TYPE_NONE = 0x40 };

#define OP(...) ((Op){__VA_ARGS__})
#define UNREACHABLE OP(0x00)
#define BLOCK(type) OP(0x02, type)
#define LOOP OP(0x03, TYPE_NONE)
#define IF(type) OP(0x04, type)
// The `nop` tells the meter that the condition is seldom true.
#define IF_RARE IF(TYPE_NONE), OP(0x01)
#define ELSE OP(0x05)
#define END OP(0x0b)
// To the block that `wasm.level` gave when it had just been opened.
#define BR(level) OP(0x0c, 0, level)
#define SELECT OP(0x1b)
#define GET(local) OP(0x20, 0, local)
#define SET(local) OP(0x21, 0, local)
#define TEE(local) OP(0x22, 0, local)
// The meter takes a load that claims an alignment to be in the cache. `FETCH` is for one that may not be.
#define LOAD(offset) OP(0x28, 2, offset)
#define FETCH(offset) OP(0x28, 0, offset)
#define LOAD_I64(offset) OP(0x29, 2, offset)
#define LOAD_F64(offset) OP(0x2b, 0, offset)
#define LOAD_BYTE(offset) OP(0x2d, 0, offset)
#define LOAD_DIGIT(offset) OP(0x35, 2, offset)
#define STORE(offset) OP(0x36, 0, offset)
#define STORE_I64(offset) OP(0x37, 0, offset)
#define STORE_F64(offset) OP(0x39, 0, offset)
#define STORE_BYTE(offset) OP(0x3a, 0, offset)
#define FIELD(type, member) LOAD(offsetof(type, member))
#define SET_FIELD(type, member) STORE(offsetof(type, member))
#define I32(value) OP(0x41, 0, (int32_t)(value))
#define I64(value) OP(0x42, 0, value)
#define F64(value) OP(0x44, 0, (Number){.real = (value)}.integer)
#define I32_EQZ OP(0x45)
#define I32_EQ OP(0x46)
#define I32_NE OP(0x47)
#define I32_LT OP(0x48)
#define I32_LT_U OP(0x49)
#define I32_LE OP(0x4c)
#define I32_GE_U OP(0x4f)
#define I64_EQZ OP(0x50)
#define I64_EQ OP(0x51)
#define I64_NE OP(0x52)
#define I64_LT OP(0x53)
#define I64_GT OP(0x55)
#define I64_GT_U OP(0x56)
#define I64_LE OP(0x57)
#define I64_GE OP(0x59)
#define I64_GE_U OP(0x5a)
#define F64_EQ OP(0x61)
#define F64_NE OP(0x62)
#define F64_LT OP(0x63)
#define F64_GT OP(0x64)
#define F64_LE OP(0x65)
#define F64_GE OP(0x66)
#define I32_ADD OP(0x6a)
#define I32_SUB OP(0x6b)
#define I32_MUL OP(0x6c)
#define I32_AND OP(0x71)
#define I32_OR OP(0x72)
#define I32_XOR OP(0x73)
#define I32_SHL OP(0x74)
#define I64_ADD OP(0x7c)
#define I64_SUB OP(0x7d)
#define I64_MUL OP(0x7e)
#define I64_DIV OP(0x7f)
#define I64_REM OP(0x81)
#define I64_AND OP(0x83)
#define I64_OR OP(0x84)
#define I64_XOR OP(0x85)
#define I64_SHL OP(0x86)
#define I64_SHR OP(0x87)
#define I64_ROTL OP(0x89)
#define F64_ABS OP(0x99)
#define F64_NEG OP(0x9a)
#define F64_SQRT OP(0x9f)
#define F64_ADD OP(0xa0)
#define F64_SUB OP(0xa1)
#define F64_MUL OP(0xa2)
#define F64_DIV OP(0xa3)
#define WRAP OP(0xa7)
#define EXTEND OP(0xac)
#define TRUNCATE OP(0xb0)
#define CONVERT OP(0xb9)

// Calls a function of the interpreter. In its signature, such as "il>d", the letters are i32, i64 and f64.
#define HELPER(function, signature) OP(0x10, 0, import_helper(function, signature))

// The host's limit on a module, less room for all but the body.
#define MOST_BODY_BYTES (124 << 10)
#define MOST_HELPERS 96
#define MOST_LOCALS 256

// The function's parameters.
enum { FRAME, ENTRY, PARAMETER_COUNT };

typedef struct {
    uint8_t *bytes;
    // It goes on counting past the capacity.
    int length, capacity;
} Buffer;

static struct {
    Buffer body;
    // How many blocks are open.
    int level;
    int helper_count, local_count;
    struct {
        const void *function;
        const char *signature;
    } helpers[MOST_HELPERS];
    uint8_t local_types[MOST_LOCALS];
    // By role, the local that has it, or 0.
    uint16_t locals[MOST_LOCALS];
} wasm;

static void put_byte(Buffer *buffer, int byte) {
    if (buffer->length < buffer->capacity) buffer->bytes[buffer->length] = byte;
    buffer->length++;
}

// Signed LEB128, which for a number that is not negative is also a valid unsigned one.
static void put_number(Buffer *buffer, int64_t number) {
    for (; number < -64 || number >= 64; number >>= 7) put_byte(buffer, 0x80 | (number & 0x7f));
    put_byte(buffer, number & 0x7f);
}

static void put_op(Op op) {
    Buffer *body = &wasm.body;
    put_byte(body, op.code);
    switch (op.code) {
    case 0x02 ... 0x04: wasm.level++; return put_byte(body, op.detail);
    case 0x0b: wasm.level--; return;
    case 0x0c: return put_number(body, wasm.level - op.operand);
    case 0x28 ... 0x3e: put_byte(body, op.detail); return put_number(body, op.operand);
    case 0x10: case 0x20 ... 0x22: case 0x41: case 0x42: return put_number(body, op.operand);
    case 0x44: for (int shift = 0; shift < 64; shift += 8) put_byte(body, op.operand >> shift);
    }
}

static void put_ops(const Op *ops, int count) {
    for (int i = 0; i < count; i++) put_op(ops[i]);
}

#define emit(...) put_ops((Op[]){__VA_ARGS__}, sizeof((Op[]){__VA_ARGS__}) / sizeof(Op))

// Branches to one of these blocks, by the number on the stack.
static void emit_switch(const int *levels, int count) {
    put_byte(&wasm.body, 0x0e);
    put_number(&wasm.body, count - 1);
    for (int i = 0; i < count; i++) put_number(&wasm.body, wasm.level - levels[i]);
}

static int import_helper(const void *function, const char *signature) {
    int number = 0;
    while (number < wasm.helper_count && wasm.helpers[number].function != function) number++;
    if (number == wasm.helper_count) wasm.helper_count++;
    wasm.helpers[number].function = function, wasm.helpers[number].signature = signature;
    return number;
}

// Only the locals that are used are declared, since a browser's first tier clears them all at each call.
static int local_for(int role, int type) {
    if (wasm.locals[role] == 0) {
        wasm.local_types[wasm.local_count] = type;
        wasm.locals[role] = PARAMETER_COUNT + wasm.local_count++;
    }
    return wasm.locals[role];
}

static void begin_body(void) {
    wasm.body.length = wasm.level = wasm.helper_count = wasm.local_count = 0;
    memset(wasm.locals, 0, sizeof wasm.locals);
}
