//! Checks for null, and the messages that HotSpot gives for it, as JEP 358 describes them.

use super::{Translator, Value};
use crate::class::{Kind, LocalName, Member, Name, Storage, descriptor};
use crate::{Result, runtime};

/// HotSpot follows only a few steps too.
const LONGEST_ORIGIN: usize = 200;

impl Translator<'_, '_> {
    /// Throws if an object is null. The action is what could not be done with it.
    pub(super) fn not_null(&mut self, object: Value, action: impl FnOnce() -> String) -> Result<Value> {
        if self.is_trusted() {
            return Ok(object);
        }
        let object = self.simple(object);
        let message = self.null_message(&object, action);
        self.check(
            object.expression.clone().equals_zero(),
            runtime::NULL_POINTER,
            Vec::new(),
            Some((&object, message)),
        )?;
        Ok(object)
    }

    pub(super) fn null_message(&self, object: &Value, action: impl FnOnce() -> String) -> Option<String> {
        let reason = match &object.origin {
            _ if !self.is_in_students_code() => return None,
            Some(call) if call.ends_with(')') => format!(" because the return value of \"{call}\" is null"),
            Some(origin) => format!(" because \"{origin}\" is null"),
            None => String::new(),
        };
        Some(format!("Cannot {}{reason}", action()))
    }

    pub(super) fn origin(&self, describe: impl FnOnce(&Self) -> Option<String>) -> Option<Name> {
        let origin = self.is_in_students_code().then(|| describe(self))??;
        (origin.len() <= LONGEST_ORIGIN).then(|| origin.into())
    }

    pub(super) fn local_name(&self, slot: u16) -> String {
        let is_it = |it: &&LocalName| it.slot == slot && it.range.contains(&self.frame.index);
        self.frame.code.variables.iter().find(is_it).map_or_else(|| format!("<local{slot}>"), |it| it.name.to_string())
    }
}

pub fn class_name(class: &str) -> String {
    let name = descriptor::in_source(class);
    let is_shortened = ["java.lang.Object", "java.lang.String"].contains(&name.trim_end_matches("[]"));
    if is_shortened { name.replace("java.lang.", "") } else { name }
}

pub fn method_name(method: &Member) -> String {
    let parameters = descriptor::parameters(&method.descriptor).map(|it| class_name(descriptor::class_of(it)));
    format!("{}.{}({})", class_name(&method.class), method.name, Vec::from_iter(parameters).join(", "))
}

pub fn array_name(element: Storage) -> &'static str {
    match element {
        Storage::Byte => "byte/boolean",
        Storage::Char => "char",
        Storage::Short => "short",
        Storage::Whole(Kind::Int) => "int",
        Storage::Whole(Kind::Long) => "long",
        Storage::Whole(Kind::Float) => "float",
        Storage::Whole(Kind::Double) => "double",
        Storage::Whole(Kind::Reference) => "object",
    }
}
