// JavaScript's values, for `describe.h`, as Node prints them.
//
// They are read from their structures, so that no getter or proxy runs, and nothing is allocated.

#pragma once

typedef JSValue Value;
#include "describe.h"

// What stand for a hole in an array, and for a property with a getter or a setter.
#define HOLE JS_UNINITIALIZED
#define ACCESSOR JS_EXCEPTION

static uint32_t text_length(JSValue text) {
    bool is_rope = JS_VALUE_GET_TAG(text) == JS_TAG_STRING_ROPE;
    return is_rope ? JS_VALUE_GET_STRING_ROPE(text)->len : JS_VALUE_GET_STRING(text)->len;
}

// The quote is 0 for a text that is to stand as it is.
static void put_string(Line *line, JSValue text, char quote) {
    for (uint32_t at = 0, length = text_length(text); at < length && !is_full(line);) {
        uint32_t each = string_rope_get(text, at++);
        if (is_hi_surrogate(each) && at < length && is_lo_surrogate(string_rope_get(text, at))) {
            each = from_surrogate(each, string_rope_get(text, at++));
        }
        bool is_printable = each >= ' ' && (each < 0x7f || each > 0x9f) && !is_surrogate(each);
        quote != 0 ? put_escaped(line, each, quote, is_printable) : put_character(line, each);
    }
}

static JSRuntime *watched_runtime;

static void put_atom(Line *line, JSAtom atom) {
    if (__JS_AtomIsTaggedInt(atom)) return put_integer(line, __JS_AtomToUInt32(atom));
    put_string(line, JS_MKPTR(JS_TAG_STRING, watched_runtime->atom_array[atom]), 0);
}

static JSValue stored_value(JSShapeProperty *key, JSProperty *property) {
    int kind = key->flags & JS_PROP_TMASK;
    if (kind == JS_PROP_VARREF) return *property->u.var_ref->pvalue;
    return kind == JS_PROP_NORMAL ? property->u.value : ACCESSOR;
}

static JSValue own_value(JSValue object, JSAtom name) {
    JSProperty *property;
    JSShapeProperty *key = JS_IsObject(object) ? find_own_property(&property, JS_VALUE_GET_OBJ(object), name) : NULL;
    return key != NULL ? stored_value(key, property) : HOLE;
}

static JSValue constructor_of(JSObject *object) {
    JSObject *prototype = object->shape->proto;
    return prototype != NULL ? own_value(JS_MKPTR(JS_TAG_OBJECT, prototype), JS_ATOM_constructor) : HOLE;
}

static void put_name_of(Line *line, JSValue function) {
    JSValue name = own_value(function, JS_ATOM_name);
    if (JS_IsString(name)) put_string(line, name, 0);
}

// Whether it is a function or a class of the modules in `node/`.
static bool is_nodes_own(JSValue function) {
    JSFunctionBytecode *code = JS_GetFunctionBytecode(function);
    JSString *file = code != NULL ? watched_runtime->atom_array[code->filename] : NULL;
    return file != NULL && file->len > 5 && !file->is_wide_char && memcmp(str8(file), "node:", 5) == 0;
}

// A private field's name is a symbol too, but is worth showing.
static bool is_symbol(JSAtom atom) {
    JSString *name = __JS_AtomIsTaggedInt(atom) ? NULL : watched_runtime->atom_array[atom];
    return name != NULL && name->atom_type != JS_ATOM_TYPE_STRING && (name->len == 0 || string_get(name, 0) != '#');
}

// Gives as many of an object's properties as there is room for, and returns how many it has, up to `most`.
static int list_properties(JSObject *object, Part *parts, int room, int most) {
    int count = 0;
    JSShapeProperty *key = get_shape_prop(object->shape);
    for (int i = 0; i < object->shape->prop_count && count < most; i++, key++) {
        if (key->atom == JS_ATOM_NULL || !(key->flags & JS_PROP_ENUMERABLE) || is_symbol(key->atom)) continue;
        if (count < room) parts[count] = (Part){js_int32(key->atom), stored_value(key, &object->prop[i])};
        count++;
    }
    return count;
}

static Outline outline_of(JSValue value) {
    if (!JS_IsObject(value)) return (Outline){PLAIN};
    JSObject *object = JS_VALUE_GET_OBJ(value);
    if (is_typed_array(object->class_id)) return (Outline){LIST, object->u.array.count};
    switch (object->class_id) {
    case JS_CLASS_ARRAY: {
        JSValue length = object->prop[0].u.value;
        bool is_small = JS_VALUE_GET_TAG(length) == JS_TAG_INT;
        return (Outline){LIST, is_small ? JS_VALUE_GET_INT(length) : (uint32_t)JS_VALUE_GET_FLOAT64(length)};
    }
    case JS_CLASS_SET:
    case JS_CLASS_MAP:
        if (object->u.map_state == NULL) return (Outline){PLAIN};
        return (Outline){object->class_id == JS_CLASS_SET ? LIST : MAP, object->u.map_state->record_count};
    case JS_CLASS_OBJECT: {
        if (is_nodes_own(constructor_of(object))) return (Outline){PLAIN};
        // An object that serves as a large map is not worth counting exactly.
        int all = object->shape->prop_count - object->shape->deleted_prop_count;
        return (Outline){RECORD, all > 10 * MOST_PARTS ? all : list_properties(object, NULL, 0, all)};
    }
    default:
        return (Outline){PLAIN};
    }
}

static void list_parts(JSValue value, Part *parts, int count) {
    JSObject *object = JS_VALUE_GET_OBJ(value);
    if (object->class_id == JS_CLASS_OBJECT) {
        for (int i = list_properties(object, parts, count, count); i < count; i++) {
            parts[i] = (Part){js_int32(JS_ATOM_empty_string), HOLE};
        }
    } else if (object->class_id == JS_CLASS_ARRAY) {
        for (int i = 0; i < count; i++) {
            bool is_dense = object->fast_array && i < object->u.array.count;
            JSValue element = is_dense ? object->u.array.u.values[i] : own_value(value, __JS_AtomFromUInt32(i));
            parts[i] = (Part){.value = element};
        }
    } else if (is_typed_array(object->class_id)) {
        for (int i = 0; i < count; i++) parts[i] = (Part){.value = value, .is_packed = true};
    } else {
        struct list_head *link = object->u.map_state->records.next;
        for (int i = 0; i < count; link = link->next) {
            JSMapRecord *entry = list_entry(link, JSMapRecord, link);
            if (entry->empty) continue;
            parts[i++] = (Part){entry->key, object->class_id == JS_CLASS_MAP ? entry->value : entry->key};
        }
    }
}

static bool is_same(JSValue left, JSValue right) {
    return JS_IsObject(left) && JS_IsObject(right) && JS_VALUE_GET_OBJ(left) == JS_VALUE_GET_OBJ(right);
}

static const char *key_separator(Shape shape) { return shape == MAP ? " => " : ": "; }

// The key of a record's part is an atom.
static void put_field_name(Line *line, JSValue key) { put_atom(line, JS_VALUE_GET_INT(key)); }

static const char *put_opening(Line *line, JSValue value, Outline outline) {
    JSObject *object = JS_VALUE_GET_OBJ(value);
    JSValue name = own_value(constructor_of(object), JS_ATOM_name);
    JSString *usual = watched_runtime->atom_array[outline.shape == RECORD ? JS_ATOM_Object : JS_ATOM_Array];
    if (JS_IsString(name) && JS_VALUE_GET_PTR(name) != usual) {
        put_string(line, name, 0);
        if (outline.shape != RECORD) put_text(line, "("), put_integer(line, outline.length), put_text(line, ")");
        put_text(line, " ");
    }
    bool is_array = outline.shape == LIST && object->class_id != JS_CLASS_SET;
    put_text(line, is_array ? "[" : "{");
    put_text(line, outline.length > 0 ? " " : "");
    return &(is_array ? " ]" : " }")[outline.length == 0];
}

static void put_number(Line *line, double number) {
    char digits[64];
    JSDTOATempMem scratch;
    digits[js_dtoa(digits, number, 10, 0, JS_DTOA_FORMAT_FREE | JS_DTOA_MINUS_ZERO, &scratch)] = 0;
    put_text(line, digits);
}

static void put_big_int(Line *line, JSBigInt *number) {
    uint32_t count = number->len, limbs[MOST_LIMBS];
    int32_t top = number->tab[count - 1];
    if (count > MOST_LIMBS) return put_huge_number(line, ldexp(top, 32) + number->tab[count - 2], (count - 2.0) * 32);
    // They are in two's complement.
    for (uint32_t i = 0, carry = 1; i < count; i++) {
        limbs[i] = top < 0 ? ~number->tab[i] + carry : number->tab[i];
        carry &= limbs[i] == 0;
    }
    put_text(line, top < 0 ? "-" : "");
    put_limbs(line, limbs, count, 32);
    put_text(line, "n");
}

static void put_packed(Line *line, JSValue list, int index) {
    JSObject *array = JS_VALUE_GET_OBJ(list);
    switch (array->class_id) {
    case JS_CLASS_INT8_ARRAY: return put_integer(line, array->u.array.u.int8_ptr[index]);
    case JS_CLASS_INT16_ARRAY: return put_integer(line, array->u.array.u.int16_ptr[index]);
    case JS_CLASS_UINT16_ARRAY: return put_integer(line, array->u.array.u.uint16_ptr[index]);
    case JS_CLASS_INT32_ARRAY: return put_integer(line, array->u.array.u.int32_ptr[index]);
    case JS_CLASS_UINT32_ARRAY: return put_integer(line, array->u.array.u.uint32_ptr[index]);
    case JS_CLASS_BIG_INT64_ARRAY: return put_integer(line, array->u.array.u.int64_ptr[index]), put_text(line, "n");
    case JS_CLASS_BIG_UINT64_ARRAY:
        return put_digits(line, array->u.array.u.uint64_ptr[index], 10, 1), put_text(line, "n");
    case JS_CLASS_FLOAT16_ARRAY: return put_number(line, fromfp16(array->u.array.u.fp16_ptr[index]));
    case JS_CLASS_FLOAT32_ARRAY: return put_number(line, array->u.array.u.float_ptr[index]);
    case JS_CLASS_FLOAT64_ARRAY: return put_number(line, array->u.array.u.double_ptr[index]);
    default: return put_integer(line, array->u.array.u.uint8_ptr[index]);
    }
}

static bool is_function(JSValue value) {
    int kind = JS_IsObject(value) ? JS_VALUE_GET_OBJ(value)->class_id : JS_CLASS_OBJECT;
    if (kind == JS_CLASS_PROXY) return JS_VALUE_GET_OBJ(value)->u.proxy_data->is_func;
    return kind == JS_CLASS_BYTECODE_FUNCTION || watched_runtime->class_array[kind].call != NULL;
}

static void put_opaque(Line *line, JSValue value) {
    JSObject *object = JS_VALUE_GET_OBJ(value);
    JSValue message = own_value(value, JS_ATOM_message);
    if (object->class_id == JS_CLASS_PROXY) return put_text(line, "Proxy {…}");
    if (is_function(value)) return put_text(line, "[Function: "), put_name_of(line, value), put_text(line, "]");
    int before = line->length;
    put_name_of(line, constructor_of(object));
    if (line->length == before) put_atom(line, watched_runtime->class_array[object->class_id].class_name);
    if (object->class_id != JS_CLASS_ERROR || !JS_IsString(message)) return put_text(line, " {…}");
    put_text(line, ": "), put_string(line, message, 0);
}

static void put_plain(Line *line, JSValue value) {
    switch (JS_VALUE_GET_NORM_TAG(value)) {
    case JS_TAG_INT: return put_integer(line, JS_VALUE_GET_INT(value));
    case JS_TAG_FLOAT64: return put_number(line, JS_VALUE_GET_FLOAT64(value));
    case JS_TAG_BOOL: return put_text(line, JS_VALUE_GET_BOOL(value) ? "true" : "false");
    case JS_TAG_NULL: return put_text(line, "null");
    case JS_TAG_SHORT_BIG_INT: return put_integer(line, JS_VALUE_GET_SHORT_BIG_INT(value)), put_text(line, "n");
    case JS_TAG_BIG_INT: return put_big_int(line, JS_VALUE_GET_PTR(value));
    case JS_TAG_STRING:
    case JS_TAG_STRING_ROPE: return put_text(line, "'"), put_string(line, value, '\''), put_text(line, "'");
    case JS_TAG_SYMBOL:
        put_text(line, "Symbol("), put_string(line, JS_MKPTR(JS_TAG_STRING, JS_VALUE_GET_PTR(value)), 0);
        return put_text(line, ")");
    case JS_TAG_OBJECT: return put_opaque(line, value);
    case JS_TAG_UNINITIALIZED: return put_text(line, "<empty>");
    case JS_TAG_EXCEPTION: return put_text(line, "[Getter]");
    default: return put_text(line, "undefined");
    }
}
