//! Replaces each `invokedynamic` by ordinary classes and methods, which HotSpot would make at run time.

mod concatenation;
mod handles;
mod lambda;
mod records;
mod switches;

use std::rc::Rc;

use crate::class::{Access, CallSite, Class, Instruction, Kind, Method, descriptor};
use crate::{Error, Result};

/// Rewrites a class, and gives the classes of its lambdas.
pub fn expand(class: &mut Class) -> Result<Vec<Class>> {
    let (mut lambdas, mut helpers) = (Vec::new(), Vec::new());
    for code in class.methods.iter_mut().filter_map(|method| method.code.as_mut()) {
        let instructions = &mut Rc::make_mut(code).instructions;
        handles::expand(instructions);
        for instruction in instructions {
            let Instruction::InvokeDynamic(site) = instruction.clone() else { continue };
            let mut call_helper = |body: Option<Vec<Instruction>>| {
                let name = format!("{}${}", site.name, helpers.len());
                helpers.push(Method::synthetic(&name, &site.descriptor, Access::STATIC | Access::PRIVATE, body?));
                Some(Instruction::call_static(&class.name, &name, &site.descriptor))
            };
            let replacement = match &*site.bootstrap {
                "metafactory" | "altMetafactory" => {
                    lambda::class(&format!("{}$$Lambda${}", class.name, lambdas.len()), &site).map(|(lambda, maker)| {
                        lambdas.push(lambda);
                        maker
                    })
                }
                "makeConcatWithConstants" => call_helper(concatenation::body(&site)),
                "bootstrap" => call_helper(records::body(&site, class.simple_name.as_deref())),
                "typeSwitch" | "enumSwitch" => call_helper(switches::body(&site)),
                _ => None,
            };
            let unknown = || Error::Internal(format!("{} has an unknown use of {}", class.name, site.bootstrap));
            *instruction = replacement.ok_or_else(unknown)?;
        }
    }
    class.methods.extend(helpers);
    Ok(lambdas)
}

/// The descriptor of each of a method's parameters, and the instruction that loads it.
fn load_parameters(method: &str, mut slot: u16) -> impl Iterator<Item = (&str, Instruction)> {
    descriptor::parameters(method).map(move |parameter| {
        let kind = Kind::of(parameter);
        slot += kind.width();
        (parameter, Instruction::Load(kind, slot - kind.width()))
    })
}

/// Whether a helper joins strings. There is nothing to gain from copying its code or that of its callees.
pub fn is_concatenation(method: &Method) -> bool {
    method.name.starts_with("makeConcat")
}

fn arguments_of(site: &CallSite) -> impl Iterator<Item = (&str, Instruction)> {
    load_parameters(&site.descriptor, 0)
}
