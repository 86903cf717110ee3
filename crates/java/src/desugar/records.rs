//! A record's implicit `toString`, `hashCode` and `equals`.

use std::rc::Rc;

use super::concatenation::Text;
use crate::class::Instruction::{self, *};
use crate::class::{CallSite, Constant, Kind, Member, Name, Operands, Operator, Relation, descriptor};

const THIS: Instruction = Load(Kind::Reference, 0);
const OTHER: Instruction = Load(Kind::Reference, 1);
const OBJECTS: &str = "java/util/Objects";

pub fn body(site: &CallSite, simple_name: Option<&str>) -> Option<Vec<Instruction>> {
    let [Constant::Class(record), _names, getters @ ..] = &*site.arguments else { return None };
    let field = |getter: &Constant| if let Constant::Handle(_, field) = getter { Some(field.clone()) } else { None };
    let fields: Vec<_> = getters.iter().map(field).collect::<Option<_>>()?;
    match &*site.name {
        "toString" => Some(to_string(simple_name.or(record.rsplit('/').next())?, &fields)),
        "hashCode" => Some(hash_code(&fields)),
        "equals" => Some(equals(record, &fields)),
        _ => None,
    }
}

fn to_string(name: &str, fields: &[Rc<Member>]) -> Vec<Instruction> {
    let mut text = Text::new();
    text.append_constant(Constant::text(&format!("{name}[")));
    for (number, field) in fields.iter().enumerate() {
        let separator = if number == 0 { "" } else { ", " };
        text.append_constant(Constant::text(&format!("{separator}{}=", field.name)));
        text.append([THIS, GetField(field.clone())], &field.descriptor);
    }
    text.append_constant(Constant::text("]"));
    text.finish()
}

fn hash_code(fields: &[Rc<Member>]) -> Vec<Instruction> {
    let mut body = vec![Push(Constant::Int(0))];
    for field in fields {
        let hash = match descriptor::box_of(&field.descriptor) {
            Some(boxed) => Instruction::call_static(boxed, "hashCode", &format!("({})I", field.descriptor)),
            None => Instruction::call_static(OBJECTS, "hashCode", "(Ljava/lang/Object;)I"),
        };
        body.extend([Push(Constant::Int(31)), Arithmetic(Operator::Multiply)]);
        body.extend([THIS, GetField(field.clone()), hash, Arithmetic(Operator::Add)]);
    }
    body.push(Return);
    body
}

fn equals(record: &Name, fields: &[Rc<Member>]) -> Vec<Instruction> {
    const RETURN_FALSE: usize = 3;
    let mut body = vec![OTHER, InstanceOf(record.clone()), If(Relation::Unequal, Operands::WithZero, RETURN_FALSE + 2)];
    body.extend([Push(Constant::Int(0)), Return]);
    for field in fields {
        body.extend([THIS, GetField(field.clone()), OTHER, GetField(field.clone())]);
        body.extend(match descriptor::box_of(&field.descriptor) {
            Some(boxed) if matches!(Kind::of(&field.descriptor), Kind::Float | Kind::Double) => vec![
                Instruction::call_static(boxed, "compare", &format!("({0}{0})I", field.descriptor)),
                If(Relation::Unequal, Operands::WithZero, RETURN_FALSE),
            ],
            Some(_) => vec![If(Relation::Unequal, Operands::Two, RETURN_FALSE)],
            None => vec![
                Instruction::call_static(OBJECTS, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z"),
                If(Relation::Equal, Operands::WithZero, RETURN_FALSE),
            ],
        });
    }
    body.extend([Push(Constant::Int(1)), Return]);
    body
}
