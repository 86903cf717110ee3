//! Makes the library's uses of `Unsafe` and `VarHandle` work without reflection.

use crate::class::{Constant, Instruction, Member, descriptor};

/// They take a class and the name of its field. The runtime has overloads that take the field's offset for the name.
const FIELD_FINDERS: [&str; 2] = ["objectFieldOffset", "findVarHandle"];
const VAR_HANDLE: &str = "java/lang/invoke/VarHandle";

pub fn expand(instructions: &mut [Instruction]) {
    for index in 0..instructions.len() {
        let Instruction::Invoke(dispatch, member) = instructions[index].clone() else { continue };
        let (name, descriptor) = if *member.class == *VAR_HANDLE {
            (plain(&member.name), erased(&member.descriptor))
        } else if FIELD_FINDERS.contains(&&*member.name)
            && put_offset(&mut instructions[index.saturating_sub(3)..index])
        {
            (member.name.to_string(), member.descriptor.replace("Ljava/lang/String;", "I"))
        } else {
            continue;
        };
        instructions[index] = Instruction::Invoke(dispatch, Member::new(&member.class, &name, &descriptor));
    }
}

fn put_offset(arguments: &mut [Instruction]) -> bool {
    match arguments {
        [Instruction::Push(Constant::Class(class)), Instruction::Push(field), ..]
            if let Constant::String(name) = field.clone() =>
        {
            *field = Constant::Offset(class.clone(), String::from_utf16_lossy(&name).into());
            true
        }
        [_, rest @ ..] => put_offset(rest),
        [] => false,
    }
}

/// With one thread, every mode of access is the same.
fn plain(name: &str) -> String {
    let without_mode =
        ["Acquire", "Release", "Opaque", "Plain", "Volatile"].iter().find_map(|mode| name.strip_suffix(mode));
    without_mode.unwrap_or(name).replace("weakCompare", "compare")
}

/// A handle's methods take any types. The runtime has an overload for each use, with `Object` for every class.
fn erased(method: &str) -> String {
    let erase = |descriptor: &str| if descriptor.len() == 1 { descriptor } else { "Ljava/lang/Object;" }.to_owned();
    let parameters: String = descriptor::parameters(method).map(erase).collect();
    format!("({parameters}){}", erase(descriptor::result(method).unwrap_or("V")))
}
