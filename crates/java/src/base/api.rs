//! Marks what programs may use, all of which must be in the base.

use std::collections::BTreeMap;

use bytes::Bytes;

use crate::Result;
use crate::class::{Access, Dispatch, descriptor, patch};
use crate::link::reach::Reach;
use crate::link::selection::Role;
use crate::link::world::{ClassId, MethodId, World};

pub fn add_all(world: &mut World, reach: &mut Reach, files: &BTreeMap<String, Bytes>) -> Result<()> {
    let names = files.keys().filter_map(|path| path.strip_suffix(".class"));
    for name in names.filter(|name| !name.contains(patch::SUFFIX)) {
        if let Some(class) = public_class(world, name)? {
            add_class(world, reach, class)?;
        }
    }
    Ok(())
}

/// A class that the selection gives to programs, if they can name it.
fn public_class(world: &mut World, name: &str) -> Result<Option<ClassId>> {
    if world.selection.of_class(name) != Role::Api {
        return Ok(None);
    }
    let Some(class) = world.find(name)?.filter(|class| world[*class].access.is_visible()) else { return Ok(None) };
    let Some(outer) = world[class].outer.clone() else { return Ok(Some(class)) };
    Ok(public_class(world, &outer)?.map(|_| class))
}

/// A program may call any of its methods, with those that it inherits from hidden classes, and may extend it.
fn add_class(world: &mut World, reach: &mut Reach, class: ClassId) -> Result<()> {
    reach.add_instance(world, class);
    for owner in world.supertypes(class).iter().copied() {
        if world[owner].is_api || owner != class && world[owner].access.has(Access::PUBLIC) {
            continue;
        }
        world[owner].is_api = true;
        for method in world.methods(owner) {
            if world[method].access.is_visible() && is_usable(world, method)? {
                world[method].is_api = true;
                let dispatch = if world[method].is_virtual() { Dispatch::Virtual } else { Dispatch::Special };
                reach.add_call(world, method, dispatch);
                // A subclass can call it through `super`.
                if world[method].code.is_some() {
                    reach.add_method(world, method);
                }
            }
        }
    }
    Ok(())
}

/// Unless the selection names it, a method is usable if all the classes in its type are.
fn is_usable(world: &mut World, method: MethodId) -> Result<bool> {
    let (name, types) = (&world[method].name, world[method].descriptor.clone());
    if let Some(role) = world.selection.of_method(&world[method.0].name, name, &types) {
        return Ok(role == Role::Api);
    }
    for used in descriptor::parameters(&types).chain(descriptor::result(&types)) {
        let element = used.trim_start_matches('[');
        if element.len() > 1 && world.selection.of_class(descriptor::class_of(element)) != Role::Api {
            return Ok(false);
        }
    }
    Ok(world[method].code.is_some() || world[method].access.has(Access::ABSTRACT))
}
