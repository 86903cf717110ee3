//! Joins strings and values with a `StringBuilder`.

use super::arguments_of;
use crate::class::{CONSTRUCTOR, CallSite, Constant, Dispatch, Instruction, Member};

const BUILDER: &str = "java/lang/StringBuilder";
const STRING: &str = "Ljava/lang/String;";
/// In the recipe, these stand for the next argument and the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

pub fn body(site: &CallSite) -> Option<Vec<Instruction>> {
    let [Constant::String(recipe), constants @ ..] = &*site.arguments else { return None };
    let (mut arguments, mut constants) = (arguments_of(site), constants.iter());
    let mut text = Text::new();
    for piece in
        recipe.chunk_by(|first, second| [first, second].iter().all(|unit| ![ARGUMENT, CONSTANT].contains(unit)))
    {
        match piece {
            [ARGUMENT] => arguments.next().map(|(descriptor, load)| text.append([load], descriptor))?,
            [CONSTANT] => text.append_constant(constants.next()?.clone()),
            _ => text.append_constant(Constant::String(piece.into())),
        }
    }
    Some(text.finish())
}

/// The code of a method that returns a string.
pub struct Text(Vec<Instruction>);

impl Text {
    pub fn new() -> Self {
        let construct = Instruction::Invoke(Dispatch::Special, Member::new(BUILDER, CONSTRUCTOR, "()V"));
        Self(vec![Instruction::New(BUILDER.into()), Instruction::Duplicate { width: 1, skip: 0 }, construct])
    }

    pub fn append(&mut self, value: impl IntoIterator<Item = Instruction>, descriptor: &str) {
        let parameter = match descriptor {
            "B" | "S" => "I",
            _ if descriptor.len() == 1 || descriptor == STRING => descriptor,
            _ => "Ljava/lang/Object;",
        };
        self.0.extend(value);
        self.0.push(Instruction::call_virtual(BUILDER, "append", &format!("({parameter})L{BUILDER};")));
    }

    pub fn append_constant(&mut self, string: Constant) {
        self.append([Instruction::Push(string)], STRING);
    }

    pub fn finish(mut self) -> Vec<Instruction> {
        self.0.extend([Instruction::call_virtual(BUILDER, "toString", &format!("(){STRING}")), Instruction::Return]);
        self.0
    }
}
