//! Readies a base for the programs that will extend it.

use std::collections::BTreeSet;

use crate::class::Instruction::*;
use crate::class::{Class, Constant, Dispatch, descriptor};
use crate::link::Linker;
use crate::link::world::{ClassId, FieldId, MethodId, World};
use crate::translate::calls::only_implementation;
use crate::translate::inlining;
use crate::{Result, runtime};

/// A program's compile gets the code of the small methods in these packages, to inline.
const INLINED_PACKAGES: [&str; 5] = ["java/lang", "java/util", "java/awt", "jdk/internal/util", runtime::PACKAGE];

/// Gives a place to all that a program's code, or the library's code within it, can name.
///
/// It returns the methods whose code a program's compile gets.
pub fn place_all(linker: &mut Linker) -> Result<BTreeSet<MethodId>> {
    place_classes(linker)?;
    let mut pending: Vec<_> = linker.reach.methods.keys().copied().filter(|it| linker.world[*it].is_api).collect();
    pending.extend(runtime::HELPERS.iter().map(|helper| linker.world.helper(*helper)).collect::<Result<Vec<_>>>()?);
    let (mut seen, mut inlinable) = (BTreeSet::from_iter(pending.clone()), BTreeSet::new());
    while let Some(method) = pending.pop() {
        if linker.world[method].code.is_some() {
            linker.table.index(&mut linker.world, method);
        }
        if let Some(callees) = place_code(linker, method)? {
            inlinable.insert(method);
            pending.extend(callees.into_iter().filter(|callee| seen.insert(*callee)));
        }
    }
    Ok(inlinable)
}

fn place_classes(linker: &mut Linker) -> Result<()> {
    for (letter, name, _) in descriptor::PRIMITIVES {
        linker.address_of_class_named(name)?;
        if letter != "V" {
            linker.address_of_class_named(&format!("[{letter}"))?;
        }
    }
    for class in linker.world.ids() {
        if linker.world[class].is_api || linker.reach.instantiated.contains(&class) {
            linker.class_address(class)?;
        }
        let is_initialized = linker.reach.initialized.contains(&class);
        for field in (0..linker.world[class].fields.len()).map(|index| FieldId(class, index)) {
            if is_initialized && linker.world[field].is_static() && linker.world[field].constant.is_none() {
                linker.static_address(field)?;
            }
        }
    }
    Ok(())
}

/// If a program may have a copy of a method, places the classes that it names, and gives its direct callees.
fn place_code(linker: &mut Linker, method: MethodId) -> Result<Option<Vec<MethodId>>> {
    let (world, mut callees) = (&linker.world, Vec::new());
    let is_small = INLINED_PACKAGES.contains(&world[method.0].package()) && inlining::size(world, method).is_some();
    let Some(code) = world[method].code.clone().filter(|_| is_small) else { return Ok(None) };
    for (_, instruction) in code.live_instructions() {
        match instruction {
            // A program imports no function, and lacks the library's segment of sites.
            Invoke(_, member) if *member.class == *runtime::WASI || *member.name == *"copySites" => return Ok(None),
            Invoke(dispatch, member) => {
                let Some(callee) = linker.world.resolve_method(member)? else { return Ok(None) };
                let is_virtual = *dispatch == Dispatch::Virtual;
                callees.extend(if is_virtual { only_implementation(&mut linker.world, callee)? } else { Some(callee) });
                linker.class_address(callee.0)?;
            }
            Push(Constant::Class(name) | Constant::Instance(name))
            | New(name)
            | NewArray(name, _)
            | Cast(name)
            | InstanceOf(name) => _ = linker.world.find(name)?.map(|class| linker.class_address(class)).transpose()?,
            _ => {}
        }
    }
    Ok(Some(callees))
}

/// The classes as a program's compile sees them. It makes its own for an array that has no address here.
pub fn classes(world: &World, inlinable: &BTreeSet<MethodId>) -> Vec<Class> {
    let export = |id: ClassId| {
        let mut class = world[id].clone();
        for method in world.methods(id).filter(|method| !inlinable.contains(method)) {
            class.methods[method.1].code = None;
        }
        class
    };
    world.ids().filter(|id| world[*id].address != 0 || !world[*id].name.starts_with('[')).map(export).collect()
}
