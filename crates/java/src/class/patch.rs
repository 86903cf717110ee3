//! Merges a class of ours, named `X_Patch`, into the library's class `X`.
//!
//! Its methods replace those of `X` or add to them. A field that `X` has, and a native method, only declare what is
//! there, so that the patch compiles. Declaring a final field as volatile lets it change after the snapshot.

use super::{Access, CONSTRUCTOR, Class, Method};

pub const SUFFIX: &str = "_Patch";

/// `this`, the call of the superclass's constructor, and the return.
const EMPTY_CONSTRUCTOR_LENGTH: usize = 3;

pub fn apply(class: &mut Class, patch: Class) {
    for field in patch.fields {
        match class.field(&field.name) {
            Some(index) if field.access.has(Access::VOLATILE) => class.fields[index].access.0 &= !Access::FINAL,
            Some(_) => {}
            None => class.fields.push(field),
        }
    }
    for method in patch.methods.into_iter().filter(|method| !is_declaration(method)) {
        match class.method(&method.name, &method.descriptor) {
            Some(index) => {
                let own = &mut class.methods[index];
                (own.code, own.access) = (method.code, Access(own.access.0 & !(Access::NATIVE | Access::ABSTRACT)));
            }
            None => class.methods.push(method),
        }
    }
}

fn is_declaration(method: &Method) -> bool {
    let is_implicit = *method.name == *CONSTRUCTOR && *method.descriptor == *"()V";
    method.code.as_ref().is_none_or(|code| is_implicit && code.instructions.len() == EMPTY_CONSTRUCTOR_LENGTH)
}
