//! A function in C, where one value may take several variables: a list is a pointer and a size.

use super::{Dialect, Function, Type};

/// One of the variables that hold a value.
struct Part {
    /// Ready to go before a name.
    type_name: String,
    /// What its name has after the value's.
    suffix: String,
}

impl Part {
    fn new(type_name: &str, suffix: &str) -> Self {
        Self { type_name: type_name.into(), suffix: suffix.into() }
    }

    /// This part of each item of a list.
    fn of_each(self) -> Self {
        let suffix = match self.suffix.as_str() {
            "" => String::new(),
            "_size" => "_sizes".into(),
            inner => format!("_inner{inner}"),
        };
        Self { type_name: self.type_name + "*", suffix }
    }
}

fn is_pointer(kind: &Type) -> bool {
    !matches!(kind, Type::Int | Type::Long | Type::Float | Type::Bool)
}

fn parts(kind: &Type) -> Vec<Part> {
    let of_each = |item| parts(item).into_iter().map(Part::of_each);
    let size = Part::new("int ", "_size");
    match kind {
        Type::Int => vec![Part::new("int ", "")],
        Type::Long => vec![Part::new("long long ", "")],
        Type::Float => vec![Part::new("double ", "")],
        Type::Bool => vec![Part::new("bool ", "")],
        Type::Str => vec![Part::new("char *", "")],
        Type::List(item) => of_each(item).chain([size]).collect(),
        Type::Dict(item) => {
            let values = of_each(item).map(|part| Part { suffix: format!("_values{}", part.suffix), ..part });
            [Part::new("char **", "_keys")].into_iter().chain(values).chain([size]).collect()
        }
        Type::Optional(present) if is_pointer(present) => parts(present),
        Type::Optional(present) => of_each(present).collect(),
    }
}

/// The first part of the result is returned, and the others are set through pointers.
pub(super) fn heading(function: &Function) -> String {
    let mut declared = Vec::new();
    for parameter in &function.parameters {
        let (name, qualifier) =
            (Dialect::C.spell(&parameter.name), if parameter.kind == Type::Str { "const " } else { "" });
        let declare = |Part { type_name, suffix }| format!("{qualifier}{type_name}{name}{suffix}");
        declared.extend(parts(&parameter.kind).into_iter().map(declare));
    }
    let results = parts(&function.returns);
    declared.extend(results[1..].iter().map(|Part { type_name, suffix }| format!("{type_name}*result{suffix}")));
    let list = if declared.is_empty() { "void".into() } else { declared.join(", ") };
    format!("{}{}({list})", results[0].type_name, Dialect::C.spell(&function.name))
}

pub(super) fn starter(function: &Function, heading: &str) -> String {
    let for_bool = if heading.contains("bool ") { "#include <stdbool.h>\n" } else { "" };
    let results = parts(&function.returns);
    let set: String = results[1..].iter().map(|part| format!("    *result{} = 0;\n", part.suffix)).collect();
    let (note, nothing) = match &function.returns {
        kind if is_pointer(kind) => {
            ("// What is returned must outlive the call, as memory from malloc does.\n", "NULL")
        }
        Type::Bool => ("", "false"),
        _ => ("", "0"),
    };
    format!("{for_bool}#include <stdio.h>\n#include <stdlib.h>\n\n{note}{heading} {{\n{set}    return {nothing};\n}}\n")
}

/// The statements that read the arguments, make the call and write its result.
pub(super) fn call(function: &Function, name: &str) -> String {
    let (mut code, mut arguments) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        let variables = declare(&parts(&parameter.kind), &format!("judge_{index}"), &mut code);
        code += &read(&parameter.kind, &variables, 0);
        arguments.extend(variables);
    }
    let mut results = declare(&parts(&function.returns), "judge_result", &mut code);
    arguments.extend(results[1..].iter().map(|variable| format!("&{variable}")));
    code += &format!("JUDGE_CALL({name}({}), {})\n", arguments.join(", "), results[0]);
    results[0] = "judge_returned".into();
    code + &format!("if (judge_is_void) judge_put(\"null\"); else {{ {} }}\n", write(&function.returns, &results, 0))
}

/// Adds the declarations to `code`, and gives the names.
fn declare(parts: &[Part], stem: &str, code: &mut String) -> Vec<String> {
    let declare_one = |Part { type_name, suffix }: &Part| {
        *code += &format!("{}{stem}{suffix} = 0;\n", type_name.replace("bool", "_Bool"));
        format!("{stem}{suffix}")
    };
    parts.iter().map(declare_one).collect()
}

/// For a list or a dict in `places`: the head of a loop over it, its index, and the places of that item.
fn each_item(places: &[String], depth: usize) -> (String, String, Vec<String>) {
    let (arrays, size) = (&places[..places.len() - 1], &places[places.len() - 1]);
    let index = format!("judge_i{depth}");
    let items = arrays.iter().map(|array| format!("{array}[{index}]")).collect();
    (format!("for (int {index} = 0; {index} < {size}; {index}++)"), index, items)
}

fn read(kind: &Type, places: &[String], depth: usize) -> String {
    let first = &places[0];
    match kind {
        Type::Int | Type::Long | Type::Bool => format!("{first} = judge_integer();\n"),
        Type::Float => format!("{first} = judge_real();\n"),
        Type::Str => format!("{first} = judge_text(0);\n"),
        Type::List(item) | Type::Dict(item) => {
            let (size, (head, _, items)) = (&places[places.len() - 1], each_item(places, depth));
            let made: String =
                places[..items.len()].iter().map(|array| format!("JUDGE_MAKE({array}, {size});\n")).collect();
            let body = match kind {
                Type::Dict(_) => read(&Type::Str, &items, depth) + &read(item, &items[1..], depth + 1),
                _ => read(item, &items, depth + 1),
            };
            format!("{size} = judge_integer();\n{made}{head} {{ {body} }}\n")
        }
        Type::Optional(present) if is_pointer(present) => {
            format!("if (judge_integer()) {{ {} }}\n", read(present, places, depth))
        }
        Type::Optional(present) => {
            format!(
                "if (judge_integer()) {{ JUDGE_MAKE({first}, 1); {} }}\n",
                read(present, &[format!("*{first}")], depth)
            )
        }
    }
}

fn write(kind: &Type, places: &[String], depth: usize) -> String {
    let first = &places[0];
    let sequence = |[open, close]: [char; 2], item: &dyn Fn(&[String]) -> String| {
        let (head, index, items) = each_item(places, depth);
        let body = format!("if ({index}) judge_put(\",\"); {}", item(&items));
        format!("judge_put(\"{open}\"); {head} {{ {body} }} judge_put(\"{close}\");\n")
    };
    match kind {
        Type::Int | Type::Long | Type::Float => format!("JUDGE_PUT_NUMBER({first});\n"),
        Type::Bool => format!("judge_put({first} ? \"true\" : \"false\");\n"),
        Type::Str => format!("judge_put_string({first});\n"),
        Type::List(item) => sequence(['[', ']'], &|items| write(item, items, depth + 1)),
        Type::Dict(item) => sequence(['{', '}'], &|items| {
            format!("{}judge_put(\":\"); {}", write(&Type::Str, items, depth), write(item, &items[1..], depth + 1))
        }),
        Type::Optional(present) => {
            let inner = if is_pointer(present) { places.to_vec() } else { vec![format!("*{first}")] };
            format!("if (!{first}) judge_put(\"null\"); else {{ {} }}\n", write(present, &inner, depth))
        }
    }
}
