//! A function in Java. A run cannot ask for its parameters' types, so the driver goes by how they are written.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::outline::{Method, Outline, split_list};
use super::{SOLUTION, with_driver};
use crate::Source;
use crate::exercise::{Dialect, Function, Type};

const INPUT: &str = "judge$input";

/// The type, then any brackets that follow the name.
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)\A(?:final\s+|@[\w.]+(?:\([^()]*\))?\s*)*(.*[\s>\].])[^\s>\[\].]+\s*([\[\]\s]*)\z")
        .expect("the pattern is valid")
});

/// A list is an array, unless a map is in it or around it.
pub(in crate::exercise) fn type_name(kind: &Type) -> String {
    match kind {
        Type::Int => "int".into(),
        Type::Long => "long".into(),
        Type::Float => "double".into(),
        Type::Bool => "boolean".into(),
        Type::List(item) if !type_name(item).contains('<') => format!("{}[]", type_name(item)),
        Type::Optional(present) if matches!(**present, Type::List(_)) => type_name(present),
        _ => class_name(kind),
    }
}

fn class_name(kind: &Type) -> String {
    match kind {
        Type::Int => "Integer".into(),
        Type::Long => "Long".into(),
        Type::Float => "Double".into(),
        Type::Bool => "Boolean".into(),
        Type::Str => "String".into(),
        Type::List(item) => format!("List<{}>", class_name(item)),
        Type::Dict(item) => format!("Map<String, {}>", class_name(item)),
        Type::Optional(present) => class_name(present),
    }
}

pub(in crate::exercise) fn starter(function: &Function, heading: &str) -> String {
    let result = match &function.returns {
        Type::Int | Type::Long | Type::Float => "0",
        Type::Bool => "false",
        Type::Str => "\"\"",
        Type::List(_) | Type::Dict(_) | Type::Optional(_) => "null",
    };
    format!(
        "import java.util.*;\n\npublic class {SOLUTION} {{\n    {heading} {{\n        return {result};\n    }}\n}}\n"
    )
}

/// Whether some code has a method of this name.
pub(crate) fn defines(name: &str, code: &[u8]) -> bool {
    !Outline::of(code).methods_called(name).is_empty()
}

/// The program that makes one call. The method may be in any class of the entry file, and need not be static.
pub(crate) fn with_call(source: &Source, function: &Function) -> Source {
    let code = source.files.get(&source.main).cloned().unwrap_or_default();
    let (outline, name) = (Outline::of(&code), function.name_in(Dialect::Java, &code));
    let kinds = || function.parameters.iter().map(|parameter| &parameter.kind);
    let declared_readers = |method: &Method| -> Option<Vec<_>> {
        let readers = kinds().zip(&method.parameters).map(|(kind, parameter)| reader(kind, &declared_type(parameter)?));
        (method.parameters.len() == function.parameters.len()).then(|| readers.collect())?
    };
    let methods = outline.methods_called(&name);
    let method = methods.iter().min_by_key(|method| (declared_readers(method).is_none(), method.class != SOLUTION));
    // The compiler is left to say why another type will not do.
    let usual_readers = || kinds().filter_map(|kind| reader(kind, &type_name(kind))).collect();
    let arguments = method.and_then(declared_readers).unwrap_or_else(usual_readers).join(", ");

    let has_word =
        |word| method.is_some_and(|it| outline.code[it.front.clone()].split_whitespace().any(|it| it == word));
    let receiver = match method {
        Some(method) if !has_word("static") => format!("new {}()", method.class),
        _ => method.map_or(SOLUTION, |method| method.class).into(),
    };
    let call = format!("{receiver}.{name}({arguments})");
    // One that returns nothing still compiles, so that the student can be told to return and not to print.
    let body = if has_word("void") { format!("{{ {call}; return null; }}") } else { call };
    let mut source = source.clone();
    if let Some(method) = method.filter(|_| has_word("private")) {
        source.files.insert(source.main.clone(), outline.opened(method.front.clone()).into());
    }
    let statements = format!("var {INPUT} = new wasmjudge.testing.CallInput();\njudge$driver.call(() -> {body});\n");
    with_driver(source, &outline.package(), &statements)
}

/// Without spaces or packages, and with all brackets at its end.
fn declared_type(parameter: &str) -> Option<String> {
    let found = PARAMETER.captures(parameter)?;
    let written = format!("{}{}", &found[1], &found[2]).replace("...", "[]").replace("? extends ", "");
    Some(String::from_iter(written.split_whitespace()).replace("java.util.", "").replace("java.lang.", ""))
}

/// The expression that reads a value as this type, if it can be one.
fn reader(kind: &Type, declared: &str) -> Option<String> {
    let generic = declared.strip_suffix('>').and_then(|rest| rest.split_once('<'));
    let (class, arguments) = generic.map_or((declared, Vec::new()), |(class, list)| (class, split_list(list)));
    let next = |what: &str| format!("{INPUT}.next{what}");
    Some(match (kind, class, &arguments[..]) {
        (Type::Optional(present), "Optional", [inner]) => {
            format!("java.util.Optional.ofNullable({})", next(&format!("OrNull(() -> {})", reader(present, inner)?)))
        }
        // A primitive cannot be null.
        (Type::Optional(_), "int" | "long" | "double" | "boolean", _) => return None,
        (Type::Optional(present), ..) => next(&format!("OrNull(() -> {})", reader(present, declared)?)),
        (Type::Int, "int" | "Integer", _) => next("Int()"),
        (Type::Int | Type::Long, "long" | "Long", _) => next("Long()"),
        (Type::Int, "double" | "Double", _) => format!("(double) {}", next("Int()")),
        (Type::Float, "double" | "Double", _) => next("Double()"),
        (Type::Bool, "boolean" | "Boolean", _) => next("Boolean()"),
        (Type::Str, "String" | "CharSequence", _) => next("String()"),
        (Type::List(item), ..) if let Some(element) = declared.strip_suffix("[]") => {
            next(&array_reader(item, element)?)
        }
        (Type::List(item), _, [element]) => {
            next(&format!("Collection(new java.util.{}<>(), () -> {})", list_class(class)?, reader(item, element)?))
        }
        (Type::Dict(item), _, ["String", value]) => {
            next(&format!("Map(new java.util.{}<>(), () -> {})", map_class(class)?, reader(item, value)?))
        }
        _ => return None,
    })
}

fn array_reader(item: &Type, element: &str) -> Option<String> {
    Some(match (item, element) {
        (Type::Int, "int") => "Ints()".into(),
        (Type::Int | Type::Long, "long") => "Longs()".into(),
        (Type::Float, "double") => "Doubles()".into(),
        (Type::Bool, "boolean") => "Booleans()".into(),
        (_, "int" | "long" | "double" | "boolean") => return None,
        // Java cannot make an array of a generic type.
        _ if element.contains('<') => return None,
        _ => format!("Array({element}[]::new, () -> {})", reader(item, element)?),
    })
}

fn list_class(declared: &str) -> Option<&'static str> {
    match declared {
        "List" | "ArrayList" | "Collection" | "Iterable" => Some("ArrayList"),
        "LinkedList" | "Deque" | "Queue" => Some("LinkedList"),
        _ => None,
    }
}

fn map_class(declared: &str) -> Option<&'static str> {
    match declared {
        "Map" | "HashMap" | "LinkedHashMap" => Some("LinkedHashMap"),
        "TreeMap" | "SortedMap" | "NavigableMap" => Some("TreeMap"),
        _ => None,
    }
}
