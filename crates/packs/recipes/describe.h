// Writes the `State` of `crates/inspect/src/state.rs` as JSON. The JavaScript pack uses it too.
//
// An interpreter first defines the type `Value`, and afterwards the functions that are only declared here. Those must
// run none of the program's code.

#pragma once

#include "probe.h"
#include "text.h"

enum {
    MOST_FRAMES = 20,
    MOST_PARTS = 100,
    MOST_LEVELS = 8,
    NODES_PER_VARIABLE = 640,
    // For the innermost call, as many for the globals, and as many again for all the other calls.
    NODES_PER_SCOPE = 4000,
    // A row of a table is worth showing only with this many cells, or all that it has.
    GRID_SIDE = 24,
    // Each takes a character and a separator.
    PARTS_PER_LINE = LINE_LENGTH / 3 + 1,
};

typedef enum { PLAIN, LIST, MAP, RECORD } Shape;

typedef struct {
    Shape shape;
    uint32_t length;
} Outline;

typedef struct {
    // A part of a list has no key.
    Value key, value;
    // It is a bare number inside `value`, which is then the whole list.
    bool is_packed;
} Part;

// The values that hold the one in hand.
typedef struct Path {
    Value value;
    const struct Path *outer;
} Path;

static Outline outline_of(Value value);
// Gives the first `count` parts, which is no more than the outline's length.
static void list_parts(Value value, Part *parts, int count);
static bool is_same(Value left, Value right);
static void put_plain(Line *line, Value value);
static void put_packed(Line *line, Value list, int index);
static void put_field_name(Line *line, Value key);
// Writes what stands before the parts, and returns what stands after them.
static const char *put_opening(Line *line, Value value, Outline outline);
static const char *key_separator(Shape shape);

// How many more parts the variables of the present scope may have.
static int nodes_left;

static int least(uint32_t left, uint32_t right) { return left < right ? left : right; }

static bool is_on_path(Value value, const Path *path) {
    while (path != NULL && !is_same(path->value, value)) path = path->outer;
    return path != NULL;
}

static void put_value(Line *line, Value value, const Path *outer);

static void put_part(Line *line, const Part *part, int index, const Path *path) {
    part->is_packed ? put_packed(line, part->value, index) : put_value(line, part->value, path);
}

static void put_key(Line *line, Shape shape, const Part *part, const Path *path) {
    shape == MAP ? put_value(line, part->key, path) : put_field_name(line, part->key);
}

static void put_value(Line *line, Value value, const Path *outer) {
    if (is_full(line)) return;
    Outline outline = outline_of(value);
    if (outline.shape == PLAIN) return put_plain(line, value);
    const char *closing = put_opening(line, value, outline);
    Part parts[PARTS_PER_LINE];
    int count = is_on_path(value, outer) ? 0 : least(outline.length, PARTS_PER_LINE);
    list_parts(value, parts, count);
    Path path = {value, outer};
    for (int i = 0; i < count && !is_full(line); i++) {
        if (i > 0) put_text(line, ", ");
        if (outline.shape != LIST) {
            put_key(line, outline.shape, &parts[i], &path);
            put_text(line, key_separator(outline.shape));
        }
        put_part(line, &parts[i], i, &path);
    }
    if (count < outline.length) put_character(line, ELLIPSIS);
    put_text(line, closing);
}

static void describe_parts(Value value, Outline outline, int budget, int level, const Path *outer);

static void describe_node(const Line *name, const Part *part, int index, int budget, int level, const Path *outer) {
    Line text;
    text.length = 0;
    put_part(&text, part, index, NULL);
    json_next("{\"name\":"), json_string(name), json_raw(",\"text\":"), json_string(&text);
    Outline outline = part->is_packed ? (Outline){PLAIN} : outline_of(part->value);
    if (outline.shape != PLAIN) {
        json_raw(",\"shape\":");
        json_raw(outline.shape == LIST ? "\"list\"" : outline.shape == MAP ? "\"map\"" : "\"record\"");
        json_raw(",\"length\":"), json_number(outline.length);
    }
    if (outline.length > 0 && budget > 0 && level < MOST_LEVELS && !is_on_path(part->value, outer)) {
        describe_parts(part->value, outline, budget, level + 1, outer);
    }
    json_raw("}");
}

// Parts that have parts get equal shares of the budget, so that the rows of a table are equally long.
static void describe_parts(Value value, Outline outline, int budget, int level, const Path *outer) {
    Part parts[MOST_PARTS];
    int listed = least(outline.length, least(budget, MOST_PARTS)), count = 0, holders = 0;
    list_parts(value, parts, listed);
    for (int wanted = 0; count < listed; count++) {
        int cells = parts[count].is_packed ? 0 : least(outline_of(parts[count].value).length, GRID_SIDE);
        wanted += 1 + cells;
        if (wanted > budget && count > 0 && outline.shape != RECORD) break;
        holders += cells > 0;
    }
    nodes_left -= count;
    Path path = {value, outer};
    json_raw(",\"parts\":[");
    for (int i = 0; i < count && json_has_room(); i++) {
        Line name;
        name.length = 0;
        outline.shape == LIST ? put_integer(&name, i) : put_key(&name, outline.shape, &parts[i], NULL);
        describe_node(&name, &parts[i], i, holders > 0 ? (budget - count) / holders : 0, level, &path);
    }
    json_raw("]");
}

// The name is as the key of a record's part.
static void describe_variable(Value name, Value value) {
    Line text = {0};
    put_field_name(&text, name);
    int budget = least(nodes_left, NODES_PER_VARIABLE);
    if (json_has_room()) describe_node(&text, &(Part){.value = value}, 0, budget, 0, NULL);
}

// A state is written in the order of the functions below.
static void begin_frames(uint32_t depth) {
    json_length = 0;
    json_raw("{\"depth\":"), json_number(depth), json_raw(",\"frames\":[");
}

// The file's name is JSON already. The call's variables follow.
static void begin_frame(const Line *function, const char *file, uint32_t line) {
    json_next("{\"function\":"), json_string(function), json_raw(",\"file\":"), json_raw(file);
    json_raw(",\"line\":"), json_number(line), json_raw(",\"variables\":[");
}

static void end_frame(void) { json_raw("]}"); }

static void begin_globals(void) { json_raw("],\"globals\":["); }

// A finding may follow.
static void end_globals(void) { json_raw("]"); }

// The state stays open, so that it can be sent again with more in it.
static void send_state(ProbeEvent event) {
    json_raw("}");
    judge_probe(event, (uintptr_t)json, json_length--, 0);
}
