//! A function in C++.

use std::collections::BTreeSet;

use super::{Function, Type};

pub(super) fn type_name(kind: &Type) -> String {
    match kind {
        Type::Int => "int".into(),
        Type::Long => "long long".into(),
        Type::Float => "double".into(),
        Type::Bool => "bool".into(),
        Type::Str => "string".into(),
        Type::List(item) => format!("vector<{}>", type_name(item)),
        Type::Dict(item) => format!("map<string, {}>", type_name(item)),
        Type::Optional(present) => format!("optional<{}>", type_name(present)),
    }
}

pub(super) fn starter(function: &Function, heading: &str) -> String {
    let kinds = function.parameters.iter().map(|parameter| &parameter.kind).chain([&function.returns]);
    let names: String = kinds.map(type_name).collect();
    let needed = ["map", "optional", "string", "vector"].into_iter().filter(|header| names.contains(header));
    let headers: BTreeSet<_> = needed.chain(["iostream"]).collect();
    let includes: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
    format!("{includes}using namespace std;\n\n{heading} {{\n    return {{}};\n}}\n")
}

/// The statements that read the arguments, make the call and write its result.
pub(super) fn call(function: &Function, name: &str) -> String {
    let variables: Vec<_> = (0..function.parameters.len()).map(|index| format!("judge_{index}")).collect();
    let read =
        function.parameters.iter().zip(&variables).map(|(parameter, variable)| {
            format!("{} {variable}; judge_get({variable});\n", type_name(&parameter.kind))
        });
    let (read, arguments) = (String::from_iter(read), variables.join(", "));
    format!(
        "using std::map; using std::string; using std::vector; JUDGE_USE_OPTIONAL\n{read}\
             judge_call([&] {{ return ::{name}({arguments}); }});\n"
    )
}
