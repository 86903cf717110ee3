//! The English sentence for each kind of finding.

use wasmjudge_inspect::Finding;

/// By kind. `{name}` is a value of the finding, and `{length:element}` counts: "1 element", "5 elements".
pub const SENTENCES: &[(&str, &str)] = &[
    // Every language.
    ("crash", "Line {line} crashes."),
    ("error", "Line {line} fails with {error}."),
    ("exit", "Line {line} ends the program with exit code {code}, and only 0 counts as success."),
    ("assertion", "The assertion on line {line} does not hold."),
    ("division_by_zero", "Line {line} divides by zero."),
    ("recursion", "Line {line} is {depth} calls deep in {function}, so the recursion probably never ends."),
    ("wrong_output", "Line {line} prints the first character that differs from the answer."),
    ("hot_line", "Line {line} had run {count} times when the time ran out."),
    ("slow_line", "Line {line} ran only {count:time}, but took {percent}% of the time."),
    ("memory_line", "Line {line} had run {count:time} when the memory ran out."),
    ("output_line", "Line {line} had run {count:time} when the output grew too long."),
    (
        "reads_past_end",
        "Line {line} tried to read {count} times, so the loop goes on after the input has ended or a read has failed.",
    ),
    ("read_index", "Line {line} reads {name}[{index}], but {name} has {length:element}."),
    ("write_index", "Line {line} writes {name}[{index}], but {name} has {length:element}."),
    // C and C++.
    ("read_before", "Line {line} reads {name}[{index}], but the first index is 0."),
    ("write_before", "Line {line} writes {name}[{index}], but the first index is 0."),
    (
        "text_too_long",
        "Line {line} writes past the end of {name}, which has room for {length:character}, counting the final \\0.",
    ),
    ("text_unterminated", "Line {line} reads past the end of {name}, whose {length:character} lack the final \\0."),
    ("read_outside_block", "Line {line} reads outside the {size:byte} that line {allocated} allocated."),
    ("write_outside_block", "Line {line} writes outside the {size:byte} that line {allocated} allocated."),
    ("outside_array", "Line {line} reaches outside an array."),
    ("empty", "Line {line} calls {call}() on {name}, which is empty."),
    ("no_elements", "Line {line} uses an element of {name}, which is empty."),
    ("too_wide", "Line {line} writes more than fits in {name}, so its format does not match its type."),
    ("end_iterator", "Line {line} uses an iterator that is at the end of its container, where there is no element."),
    (
        "moved_elements",
        "Line {line} uses an iterator, pointer or reference to an element that line {freed} moved or removed.",
    ),
    ("precondition", "Line {line} breaks a rule of the standard library: {condition}."),
    ("null", "Line {line} uses {name}, which is a null pointer."),
    ("null_file", "Line {line} uses {name}, which is a null pointer: the file could not be opened."),
    ("null_unnamed", "Line {line} uses a null pointer."),
    ("bad_pointer", "Line {line} uses a pointer or an index that leads outside the program's memory."),
    ("missing_ampersand", "Line {line} gives scanf the value of {name}, but it needs the address: write &{name}."),
    ("read_only", "Line {line} writes to a string literal or another constant."),
    ("after_free", "Line {line} uses memory that line {freed} has already freed."),
    ("after_free_named", "Line {line} uses {name}, but line {freed} has already freed what it points to."),
    ("after_return", "Line {line} uses a local variable of a function that has already returned."),
    ("after_scope", "Line {line} uses a variable whose block or statement has already ended."),
    ("double_free", "Line {line} frees memory that line {freed} has already freed."),
    (
        "double_free_copy",
        "Line {line} frees the same memory twice, as happens when an object that owns a pointer is copied.",
    ),
    ("bad_free", "Line {line} frees a pointer that did not come from malloc or new."),
    ("wrong_free", "Line {line} uses {used} on memory from line {allocated}, which needs {needed}."),
    ("overlap", "Line {line} copies between two ranges that overlap, which needs memmove."),
    ("leak", "Line {line} allocates {size:byte} in {count:block}, and nothing frees that memory."),
    ("unset", "Line {line} uses {name} before it has been given a value."),
    ("unset_unnamed", "Line {line} uses a value that has never been set."),
    ("overflow", "Line {line} computes {operation}, which does not fit in the type {type}."),
    ("bad_shift", "Line {line} shifts by {bits}, but the type {type} can be shifted only by 0 to {most}."),
    ("bad_length", "Line {line} makes an array of {length} elements."),
    ("no_return", "The function {function} gets past line {line} and ends without returning a value."),
    ("large_locals", "The local arrays of {function} are too large for the stack: make them global or allocate them."),
    ("past_last", "Line {line} uses an element past the end of {name}, which has {length:element}."),
    ("after_realloc", "Line {line} uses the old address of memory that realloc has moved on line {freed}."),
    ("closed_file", "Line {line} uses a file that line {freed} has already closed."),
    (
        "base_delete",
        "Line {line} deletes an object through a pointer to its base class, which has no virtual destructor.",
    ),
    ("bad_format", "Line {line} gives %s a character or a number, but %s needs a string."),
    ("no_number", "Line {line} gives {call}() a text that does not begin with a number."),
    // Java.
    (
        "index_outside",
        "Line {line} uses the index {index}, but the length is {length}, and indices go from 0 to one less than that.",
    ),
    ("range_outside", "Line {line} takes the part from {start} to {end} of a text whose length is {length}."),
    ("null_reference", "Line {line} uses a value that is null: nothing has created it with new, or a call gave null."),
    (
        "unreadable_number",
        "Line {line} turns the text {text} into a number, but it is not one, or does not fit the type.",
    ),
    (
        "input_mismatch",
        "Line {line} reads a number, but what comes next in the input is not one, or does not fit the type.",
    ),
    (
        "input_ended",
        "Line {line} reads more, but the input has ended. A second Scanner would find it so, as the first takes it all.",
    ),
    (
        "empty_number",
        "Line {line} turns an empty text into a number. After next() or nextInt(), nextLine() gives the rest of that same line.",
    ),
    (
        "wrong_conversion",
        "Line {line} prints a {given} with %{format}: use %d for whole numbers, %f for others and %s for text.",
    ),
    (
        "faulty_format",
        "Line {line} has a faulty format: each % needs a letter and a value, only %f takes decimals, and %% prints %.",
    ),
    ("no_element_left", "Line {line} takes an element from a collection or an iterator that has none left."),
    (
        "changed_in_loop",
        "Line {line} goes through a collection that has changed meanwhile: use removeIf, or go through a copy.",
    ),
    ("bad_cast", "Line {line} uses an object of the class {given} as if it were of {expected}."),
    (
        "fixed_collection",
        "Line {line} changes a collection that does not allow it, such as one from List.of: copy it into a new one first.",
    ),
    ("out_of_stack", "Line {line} runs out of stack in {function}, so the recursion probably never ends."),
    // Python and JavaScript.
    (
        "recursion_limit",
        "Line {line} is {depth} calls deep in {function}, which is Python's limit: the recursion never ends, or needs sys.setrecursionlimit.",
    ),
    ("no_such_index", "Line {line} uses {name}[{index}], but {name} has no element there."),
    ("bad_index", "Line {line} uses {index} as an index, but its type is {type}, and an index must be an int."),
    ("not_indexable", "Line {line} uses {name}{part}, but {name} is of the type {type}, which has no elements."),
    ("unchangeable", "Line {line} assigns to {name}{part}, but a value of the type {type} cannot be changed."),
    ("missing_key", "Line {line} looks for the key {key} in {name}, which does not have it."),
    ("undefined_name", "Line {line} uses the name {name}, which is not defined."),
    ("misspelt_name", "Line {line} uses the name {name}, which is not defined: did you mean {similar}?"),
    ("missing_import", "Line {line} uses {name}, which has not been imported: write import {name}."),
    ("hidden_global", "Line {line} uses {name} before the function sets it: to use the global, write global {name}."),
    ("constant", "Line {line} assigns to {name}, which is a constant: declare it with let."),
    ("part_of_nothing", "Line {line} uses {name}{part}, but {name} is {value}."),
    ("none_operand", "Line {line} uses {operator} on {name}, which is None."),
    ("missing_attribute", "Line {line} uses {name}{part}, but a value of the type {type} has no {attribute}."),
    ("not_whole_number", "Line {line} gives int() the text {text}, which is not a whole number."),
    ("not_number", "Line {line} gives float() the text {text}, which is not a number."),
    ("several_numbers", "Line {line} gives {call}() the text {text}, which holds several numbers: split it first."),
    ("too_few_values", "Line {line} needs {wanted:value} to unpack, but gets {found}."),
    ("too_many_values", "Line {line} needs {wanted:value} to unpack, but gets more."),
    ("end_of_input", "Line {line} reads another line, but the input has ended."),
    ("text_and_number", "Line {line} uses {operator} on a text and a number: convert one with int() or str()."),
    ("big_and_number", "Line {line} uses a BigInt where a number is needed: convert with BigInt() or Number()."),
    ("bad_operands", "Line {line} uses {operator} on the types {left} and {right}, which it cannot combine."),
    ("not_function", "Line {line} calls {name}, which is {value} and not a function."),
    ("missing_arguments", "Line {line} calls {name} without a value for {parameters}."),
    ("extra_arguments", "Line {line} calls {name} with {given:argument}, but it takes at most {most}."),
    ("missing_self", "Line {line} calls the method {name}, whose definition lacks the first parameter, self."),
    ("not_iterable", "Line {line} goes through the elements of {name}, which is not a collection."),
    ("not_iterable_type", "Line {line} goes through the elements of a value of the type {type}, which has none."),
];

/// The sentence for a finding, unless its kind is unknown or it lacks a value.
pub(super) fn sentence(finding: &Finding) -> Option<String> {
    fill(SENTENCES.iter().find(|(kind, _)| *kind == finding.kind)?.1, finding)
}

pub(super) fn fill(template: &str, finding: &Finding) -> Option<String> {
    let mut pieces = template.split('{');
    let mut filled = pieces.next()?.to_owned();
    for piece in pieces {
        let (blank, rest) = piece.split_once('}')?;
        let (name, noun) = blank.split_once(':').unwrap_or((blank, ""));
        let value = finding.values.get(name)?;
        let count = value.parse().ok().filter(|_| ["count", "depth"].contains(&name));
        filled += &count.map_or_else(|| value.clone(), in_round_words);
        if !noun.is_empty() {
            filled += &format!(" {noun}{}", if value == "1" { "" } else { "s" });
        }
        filled += rest;
    }
    Some(filled)
}

/// Such as "480 million" or "12,345".
pub fn in_round_words(count: u64) -> String {
    let of = |unit: f64, name: &str| {
        let units = count as f64 / unit;
        format!("{:.*} {name}", usize::from(units < 9.95), units).replace(".0 ", " ")
    };
    match count {
        1_000_000_000.. => of(1e9, "billion"),
        1_000_000.. => of(1e6, "million"),
        1000.. => format!("{},{:03}", count / 1000, count % 1000),
        _ => count.to_string(),
    }
}
