// The kinds of value that a profile tells apart, and the built-in functions that it knows.

#pragma once

// One bit for each kind. Types are exact, so an instance of a subclass is `OTHER`.
typedef uint32_t Kinds;
enum {
    ONE_DIGIT = 1 << 0,
    TWO_DIGITS = 1 << 1,
    // A longer int whose size is below 2^63.
    ONE_WORD = 1 << 2,
    // Set beside one of those three.
    NEGATIVE = 1 << 3,
    BIG_INT = 1 << 4,
    BOOL = 1 << 5,
    FLOAT = 1 << 6,
    NONE = 1 << 7,
    ASCII = 1 << 8,
    OTHER_STRING = 1 << 9,
    LIST = 1 << 10,
    TUPLE = 1 << 11,
    DICT = 1 << 12,
    DEFAULT_DICT = 1 << 13,
    SET = 1 << 14,
    DEQUE = 1 << 15,
    BYTES = 1 << 16,
    BYTE_ARRAY = 1 << 17,
    RANGE_ITERATOR = 1 << 18,
    LIST_ITERATOR = 1 << 19,
    TUPLE_ITERATOR = 1 << 20,
    ASCII_ITERATOR = 1 << 21,
    ENUMERATE = 1 << 22,
    ZIP = 1 << 23,
    GENERATOR = 1 << 24,
    KEY_ITERATOR = 1 << 25,
    VALUE_ITERATOR = 1 << 26,
    ITEM_ITERATOR = 1 << 27,
    SET_ITERATOR = 1 << 28,
    // A null pointer, such as an unbound variable.
    ABSENT = 1 << 29,
    OTHER = 1 << 30,

    INTS = ONE_DIGIT | TWO_DIGITS | ONE_WORD | NEGATIVE,
    NUMBERS = INTS | FLOAT,
    STRINGS = ASCII | OTHER_STRING,
    DICTS = DICT | DEFAULT_DICT,
};

static PyTypeObject *deque_type, *default_dict_type;

JUDGE_INLINE int is_only(Kinds seen, Kinds allowed) { return seen != 0 && (seen & ~allowed) == 0; }

// No int that compiled code unboxes has this value, so it can stand for a failure.
#define NO_WORD INT64_MIN

static int64_t word_of_digits(PyObject *object) {
    int64_t value;
    if (judge_digits_value(object, &value)) return value;
    PyLongObject *number = (PyLongObject *)object;
    digit *digits = number->long_value.ob_digit;
    if (_PyLong_DigitCount(number) != 3 || digits[2] >> (63 - 2 * PyLong_SHIFT)) return NO_WORD;
    value = ((int64_t)digits[2] << PyLong_SHIFT | digits[1]) << PyLong_SHIFT | digits[0];
    return _PyLong_IsNegative(number) ? -value : value;
}

static int64_t word_of_int(PyObject *object) { return PyLong_CheckExact(object) ? word_of_digits(object) : NO_WORD; }

static int64_t word_of_int_or_bool(PyObject *object) {
    return PyBool_Check(object) ? object == Py_True : word_of_int(object);
}

static Kinds kind_of_int(PyLongObject *number) {
    Kinds sign = _PyLong_IsNegative(number) ? NEGATIVE : 0;
    if (_PyLong_IsCompact(number)) return ONE_DIGIT | sign;
    if (_PyLong_DigitCount(number) == 2) return TWO_DIGITS | sign;
    return word_of_digits((PyObject *)number) == NO_WORD ? BIG_INT : ONE_WORD | sign;
}

static struct {
    Kinds kind;
    PyTypeObject *type;
} kind_types[] = {
    {DEQUE}, {DEFAULT_DICT}, {BOOL, &PyBool_Type}, {FLOAT, &PyFloat_Type}, {LIST, &PyList_Type},
    {TUPLE, &PyTuple_Type}, {RANGE_ITERATOR, &PyRangeIter_Type}, {DICT, &PyDict_Type}, {NONE, &_PyNone_Type},
    {LIST_ITERATOR, &PyListIter_Type}, {SET, &PySet_Type}, {TUPLE_ITERATOR, &PyTupleIter_Type},
    {ASCII_ITERATOR, &_PyUnicodeASCIIIter_Type}, {ENUMERATE, &PyEnum_Type}, {ZIP, &PyZip_Type},
    {GENERATOR, &PyGen_Type}, {BYTES, &PyBytes_Type}, {BYTE_ARRAY, &PyByteArray_Type},
    {KEY_ITERATOR, &PyDictIterKey_Type}, {VALUE_ITERATOR, &PyDictIterValue_Type}, {ITEM_ITERATOR, &PyDictIterItem_Type},
    {SET_ITERATOR, &PySetIter_Type},
};

static Kinds kind_of(PyObject *object) {
    if (object == NULL) return ABSENT;
    if (PyLong_CheckExact(object)) return kind_of_int((PyLongObject *)object);
    if (PyUnicode_CheckExact(object)) return PyUnicode_IS_COMPACT_ASCII(object) ? ASCII : OTHER_STRING;
    for (size_t i = 0; i < Py_ARRAY_LENGTH(kind_types); i++) {
        if (kind_types[i].type == Py_TYPE(object)) return kind_types[i].kind;
    }
    return OTHER;
}

// The one type that all of these kinds have, or null.
static PyTypeObject *type_of_kinds(Kinds kinds) {
    if (is_only(kinds, STRINGS)) return &PyUnicode_Type;
    for (size_t i = 0; i < Py_ARRAY_LENGTH(kind_types); i++) {
        if (kind_types[i].kind == kinds) return kind_types[i].type;
    }
    return NULL;
}

// Each has a name here, a module, a class if it is a method, and its own name.
#define EACH_BUILTIN(ONE) \
    ONE(ABS, "builtins", NULL, "abs") \
    ONE(CHR, "builtins", NULL, "chr") \
    ONE(FLOAT, "builtins", NULL, "float") \
    ONE(INT, "builtins", NULL, "int") \
    ONE(LEN, "builtins", NULL, "len") \
    ONE(MAX, "builtins", NULL, "max") \
    ONE(MIN, "builtins", NULL, "min") \
    ONE(ORD, "builtins", NULL, "ord") \
    ONE(RANGE, "builtins", NULL, "range") \
    ONE(SQRT, "math", NULL, "sqrt") \
    ONE(LIST_APPEND, "builtins", "list", "append") \
    ONE(LIST_POP, "builtins", "list", "pop") \
    ONE(DICT_GET, "builtins", "dict", "get") \
    ONE(SET_ADD, "builtins", "set", "add") \
    ONE(DEQUE_APPEND, "_collections", "deque", "append") \
    ONE(DEQUE_APPEND_LEFT, "_collections", "deque", "appendleft") \
    ONE(DEQUE_POP, "_collections", "deque", "pop") \
    ONE(DEQUE_POP_LEFT, "_collections", "deque", "popleft")

typedef enum {
#define NAME(name, ...) BUILTIN_##name,
    EACH_BUILTIN(NAME)
#undef NAME
    BUILTIN_COUNT,
} Builtin;

static PyObject *builtins[BUILTIN_COUNT];

static PyObject *look_up(const char *module, const char *class, const char *name) {
    PyObject *owner = class ? _PyImport_GetModuleAttrString(module, class) : PyImport_ImportModule(module);
    PyObject *found = owner ? PyObject_GetAttrString(owner, name) : NULL;
    if (found == NULL) Py_FatalError(name);
    return found;
}

static void find_builtins(void) {
#define FIND(name, ...) _Py_SetImmortal(builtins[BUILTIN_##name] = look_up(__VA_ARGS__));
    EACH_BUILTIN(FIND)
#undef FIND
    kind_types[0].type = deque_type = (PyTypeObject *)look_up("_collections", NULL, "deque");
    kind_types[1].type = default_dict_type = (PyTypeObject *)look_up("_collections", NULL, "defaultdict");
}
