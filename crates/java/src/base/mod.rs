//! Builds a base module, in two stages.

mod api;
mod export;

use std::collections::{BTreeMap, BTreeSet};

use bytes::{Buf, Bytes};

use crate::class::{Access, CLASS, Constant, Dispatch, Field, INITIALIZER, Kind, OBJECT, STRING, Storage};
use crate::link::dispatch::{self, Table};
use crate::link::image::Image;
use crate::link::interface::Interface;
use crate::link::reach::Reach;
use crate::link::selection::Selection;
use crate::link::sites::Sites;
use crate::link::world::{ClassId, MethodId, World};
use crate::link::{Linker, Stage};
use crate::module::Functions;
use crate::runtime::{self, region};
use crate::translate::intrinsics;
use crate::{Error, Result};

const PAGE_BYTES: u32 = 1 << 16;
/// The second stage may name a few objects that the first did not.
const SPARE_DATA_BYTES: u32 = 1 << 16;

/// A base module that is being built.
///
/// The first stage is a module that initialises every class and writes its memory to standard output. The second
/// starts with that memory. It has no initialisers and no checks for them, and its static final fields are constants.
pub struct Base<'a> {
    linker: Linker<'a>,
    /// The methods whose code a program's compile gets.
    inlinable: BTreeSet<MethodId>,
    /// It has an API, so programs can extend it.
    is_open: bool,
    heap_start: u32,
}

/// A base module that is ready.
pub struct Built {
    /// The module.
    pub wasm: Vec<u8>,
    /// What [`crate::link`] needs to know of it.
    pub interface: Vec<u8>,
}

impl<'a> Base<'a> {
    /// Finds what can run, given class files by their paths, and a selection as `link/selection.rs` describes it.
    pub fn new(files: &'a BTreeMap<String, Bytes>, selection: &str) -> Result<Self> {
        let (mut world, mut reach) = (World::new(files, Selection::parse(selection)?, None), Reach::default());
        for name in [OBJECT, STRING, CLASS, runtime::PROGRAM] {
            let class = world.require(name)?;
            reach.add_instance(&mut world, class);
        }
        for helper in runtime::HELPERS {
            let method = world.helper(*helper)?;
            reach.add_call(&mut world, method, Dispatch::Static);
        }
        api::add_all(&mut world, &mut reach, files)?;
        reach.complete(&mut world)?;
        let is_open = reach.methods.keys().any(|method| world[*method].is_api);
        dispatch::assign_slots(&mut world, &reach, is_open)?;
        let linker = Linker {
            world,
            reach,
            image: Image::new(region::LIBRARY_DATA.start, region::LIBRARY_ROOTS, 0),
            table: Table::starting_at(Table::FIRST_OF_BASE),
            sites: Sites::after(0),
            stage: Stage::Preparing,
        };
        Ok(Self { linker, inlinable: BTreeSet::new(), is_open, heap_start: 0 })
    }

    /// Each place where code that can run needs what is absent, with the calls that lead there.
    pub fn gaps(&self) -> Vec<String> {
        let Linker { world, reach, .. } = &self.linker;
        let is_unwritten =
            |method: &&MethodId| world[**method].code.is_none() && !intrinsics::is_intrinsic(world, **method);
        let natives = reach.methods.keys().filter(is_unwritten).map(|method| (method, "native code"));
        let uses = reach.missing.iter().map(|(method, _, name)| (method, name.as_str()));
        natives.chain(uses).map(|(method, name)| format!("{name} in {}", reach.path_to(world, *method))).collect()
    }

    /// The module of the first stage.
    pub fn preparer(&mut self) -> Result<Vec<u8>> {
        let linker = &mut self.linker;
        let (program, overflow) =
            (linker.object(runtime::PROGRAM, &[])?, linker.world.helper(runtime::STACK_OVERFLOW)?);
        for method in [overflow, linker.world.helper(runtime::RUN)?] {
            linker.table.index(&mut linker.world, method);
        }
        let has_initializer = |class: &ClassId| linker.world[*class].method(INITIALIZER, "()V").is_some();
        let classes: Vec<_> = linker.reach.initialized.iter().copied().filter(has_initializer).collect();
        let classes = classes.into_iter().map(|class| linker.class_address(class)).collect::<Result<Vec<_>>>()?;
        let classes = linker.array_of(CLASS, &classes)?;
        linker.write_object(program, runtime::PROGRAM, &[("classes", classes)])?;
        if self.is_open {
            self.inlinable = export::place_all(linker)?;
        }
        let functions = Functions::of_base(linker, runtime::PREPARE)?;
        self.heap_start = (linker.image.end() + SPARE_DATA_BYTES).next_multiple_of(PAGE_BYTES);
        let data = [(linker.image.start, &linker.image.bytes[..])];
        Ok(functions.into_base(linker, self.heap_start / PAGE_BYTES, linker.table.end(), &data))
    }

    /// The second stage, given what the first wrote: its memory from the library's roots on.
    pub fn finish(mut self, snapshot: &[u8]) -> Result<Built> {
        let (linker, start) = (&mut self.linker, region::LIBRARY_ROOTS.start);
        let end = start + snapshot.len() as u32;
        if end < self.heap_start || !end.is_multiple_of(PAGE_BYTES) {
            return Err(Error::Internal("the snapshot is not whole".into()));
        }
        let (roots, rest) = snapshot.split_at(region::LIBRARY_ROOTS.len());
        let (data, heap) = rest.split_at((self.heap_start - linker.image.start) as usize);
        linker.image.bytes = data[..linker.image.bytes.len()].to_vec();
        note_constants(&mut linker.world, |address| &snapshot[(address - start) as usize..]);
        (linker.stage, linker.sites) = (Stage::Prepared, Sites::after(0));

        let functions = Functions::of_base(linker, runtime::RUN)?;
        if linker.image.end() > self.heap_start || linker.sites.encode().len() > region::SITES.len() {
            return Err(Error::Internal("the library's data has outgrown its room".into()));
        }
        let entries = linker.table.end() + if self.is_open { Table::PROGRAM_ENTRIES } else { 0 };
        let data = [(start, roots), (linker.image.start, &linker.image.bytes), (self.heap_start, heap)];
        let wasm = functions.into_base(linker, end / PAGE_BYTES, entries, &data);
        let classes = if self.is_open { export::classes(&linker.world, &self.inlinable) } else { Vec::new() };
        Ok(Built { wasm, interface: Interface::encode(linker, &classes, end / PAGE_BYTES)? })
    }
}

/// Reads each static final field from the snapshot. Objects never move, so a reference is a constant too.
fn note_constants<'a>(world: &mut World, memory_from: impl Fn(u32) -> &'a [u8]) {
    for class in world.ids() {
        let is_fixed = |field: &&mut Field| field.is_static() && field.access.has(Access::FINAL) && field.offset != 0;
        for field in world[class].fields.iter_mut().filter(is_fixed) {
            let mut bytes = memory_from(field.offset);
            field.constant = Some(match field.storage() {
                Storage::Byte => Constant::Int(bytes.get_i8().into()),
                Storage::Char => Constant::Int(bytes.get_u16_le().into()),
                Storage::Short => Constant::Int(bytes.get_i16_le().into()),
                Storage::Whole(Kind::Int) => Constant::Int(bytes.get_i32_le()),
                Storage::Whole(Kind::Long) => Constant::Long(bytes.get_i64_le()),
                Storage::Whole(Kind::Float) => Constant::Float(bytes.get_f32_le()),
                Storage::Whole(Kind::Double) => Constant::Double(bytes.get_f64_le()),
                Storage::Whole(Kind::Reference) => Constant::Address(bytes.get_u32_le()),
            });
        }
    }
}
