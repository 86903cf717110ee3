//! The module's table of functions, and the slots of virtual tables.

use super::reach::Reach;
use super::world::{ClassId, MethodId, World};
use crate::Result;
use crate::class::{Access, Implementations};

/// The entries that this module adds to the table.
pub struct Table {
    pub first: u32,
    pub methods: Vec<MethodId>,
}

impl Table {
    /// Entry 0 stays empty, and the meter calls entry 1 when the stack overflows.
    pub const FIRST_OF_BASE: u32 = 1;
    /// What a base module keeps free for a program's virtual methods and lambdas.
    pub const PROGRAM_ENTRIES: u32 = 1 << 13;

    pub fn starting_at(first: u32) -> Self {
        Self { first, methods: Vec::new() }
    }

    pub fn end(&self) -> u32 {
        self.first + self.methods.len() as u32
    }

    pub fn index(&mut self, world: &mut World, method: MethodId) -> u32 {
        *world[method].table_index.get_or_insert_with(|| {
            self.methods.push(method);
            self.end() - 1
        })
    }
}

/// Gives a slot to each called method that has several implementations, or could get one from a program.
pub fn assign_slots(world: &mut World, reach: &Reach, is_open: bool) -> Result<()> {
    for class in world.ids() {
        if world[class].is_prelinked {
            continue;
        }
        inherit_slots(world, class);
        for method in reach.called.get(&class).into_iter().flatten().copied() {
            let is_public = world[method].access.is_visible() && world[class].access.has(Access::PUBLIC);
            if world[method].implementations == Implementations::Many || world[method].is_api || is_open && is_public {
                assign_slot(world, method)?;
            }
        }
    }
    Ok(())
}

pub fn inherit_slots(world: &mut World, class: ClassId) {
    if let Some(superclass) = world.superclass(class).filter(|_| !world[class].is_interface()) {
        world[class].slots = world[superclass].slots.clone();
    }
}

fn assign_slot(world: &mut World, method: MethodId) -> Result<()> {
    let mut slots = std::mem::take(&mut world[method.0].slots);
    let inherited = slots.iter().map(|name| world.named(name)).collect::<Result<Vec<_>>>()?;
    let slot = inherited.iter().position(|other| world.overrides(method, *other)).unwrap_or(slots.len());
    slots.splice(slot..slots.len().min(slot + 1), [world.name_of(method)]);
    (world[method].slot, world[method.0].slots) = (Some(slot as u32), slots);
    Ok(())
}
