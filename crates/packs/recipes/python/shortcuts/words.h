// Reading, writing and modular powers of ints that fit a machine word. Each gives null, with no error, for any other.

#pragma once

#include "integers.h"

// So many digits cannot overflow.
#define JUDGE_MOST_DECIMALS 18

// For plain digits, with a minus sign or a line's end if any.
JUDGE_INLINE PyObject *judge_parse_int(PyObject *text) {
    if (!PyUnicode_CheckExact(text) || !PyUnicode_IS_COMPACT_ASCII(text)) return NULL;
    const uint8_t *next = PyUnicode_1BYTE_DATA(text), *end = next + PyUnicode_GET_LENGTH(text);
    int is_negative = *next == '-';
    next += is_negative;
    if (next < end && end[-1] == '\n') end--;
    if (next == end || end - next > JUDGE_MOST_DECIMALS) return NULL;
    int64_t size = 0;
    for (; next < end; next++) {
        if (*next < '0' || *next > '9') return NULL;
        size = 10 * size + (*next - '0');
    }
    PyObject *number = judge_int_new(is_negative ? -size : size);
    if (number == NULL) PyErr_Clear();
    return number;
}

JUDGE_INLINE PyObject *judge_int_text(PyObject *number) {
    int64_t value;
    if (!judge_digits_value(number, &value)) return NULL;
    int length = 1 + (value < 0);
    uint64_t size = llabs(value);
    for (uint64_t power = 10; power <= size; power *= 10) length++;
    if (length == 1) return PyUnicode_FromOrdinal('0' + size);
    PyObject *text = PyUnicode_New(length, 127);
    if (text == NULL) {
        PyErr_Clear();
        return NULL;
    }
    uint8_t *first = PyUnicode_1BYTE_DATA(text), *last = first + length;
    *first = '-';
    do *--last = '0' + size % 10;
    while ((size /= 10) != 0);
    return text;
}

// For a modulus whose square fits.
JUDGE_INLINE PyObject *judge_modular_power(PyObject *base_object, PyObject *exponent_object, PyObject *modulus_object) {
    int64_t base, exponent, modulus;
    int are_words = judge_int_value(base_object, &base) && judge_int_value(exponent_object, &exponent)
        && judge_int_value(modulus_object, &modulus);
    if (!are_words || exponent < 0 || modulus < 1 || modulus > UINT32_MAX) return NULL;
    uint64_t result = 1 % modulus, square = (base % modulus + modulus) % modulus;
    for (; exponent != 0; exponent >>= 1, square = square * square % modulus) {
        if (exponent & 1) result = result * square % modulus;
    }
    PyObject *number = judge_int_new(result);
    if (number == NULL) PyErr_Clear();
    return number;
}
