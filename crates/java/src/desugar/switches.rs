//! Finds the first label of a pattern switch that a value matches, from a given one on. Null gives -1.

use crate::class::Instruction::{self, *};
use crate::class::{CallSite, Constant, Kind, Member, Operands, Relation, descriptor};
use crate::runtime;

const VALUE: Instruction = Load(Kind::Reference, 0);
const FIRST_LABEL: Instruction = Load(Kind::Int, 1);

pub fn body(site: &CallSite) -> Option<Vec<Instruction>> {
    let mut body = vec![VALUE, If(Relation::Unequal, Operands::WithZero, 4), Push(Constant::Int(-1)), Return];
    for (number, label) in (0..).zip(&*site.arguments) {
        let test = test(site, label)?;
        let next = body.len() + test.len() + 6;
        body.extend([FIRST_LABEL, Push(Constant::Int(number)), If(Relation::Greater, Operands::Two, next)]);
        body.extend(test);
        body.extend([If(Relation::Equal, Operands::WithZero, next), Push(Constant::Int(number)), Return]);
    }
    body.extend([Push(Constant::Int(site.arguments.len() as i32)), Return]);
    Some(body)
}

/// Pushes whether the value matches.
fn test(site: &CallSite, label: &Constant) -> Option<Vec<Instruction>> {
    let equals = |expected| {
        let descriptor = "(Ljava/lang/Object;Ljava/lang/Object;)Z";
        vec![expected, VALUE, Instruction::call_static("java/util/Objects", "equals", descriptor)]
    };
    let is_constant = |class: &str, name: &[u16]| {
        equals(GetStatic(Member::new(class, &String::from_utf16_lossy(name), &descriptor::of_class(class))))
    };
    Some(match label {
        Constant::Class(class) => vec![VALUE, InstanceOf(class.clone())],
        Constant::Int(_) => vec![VALUE, Push(label.clone()), runtime::IS_NUMBER.call()],
        Constant::String(name) if *site.bootstrap == *"enumSwitch" => {
            is_constant(descriptor::class_of(descriptor::parameters(&site.descriptor).next()?), name)
        }
        Constant::String(_) => equals(Push(label.clone())),
        // `EnumDesc.of(ClassDesc.of(class), name)`
        Constant::Computed(arguments) => {
            let [_, Constant::Computed(class), Constant::String(name)] = &**arguments else { return None };
            let [_, Constant::String(class)] = &**class else { return None };
            is_constant(&String::from_utf16_lossy(class).replace('.', "/"), name)
        }
        _ => return None,
    })
}
