//! Builds a base module, in two stages.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;

use crate::class::{Access, CLASS, Class, Constant, Dispatch, INITIALIZER, Instruction, Kind, OBJECT, STRING, Storage};
use crate::class::{descriptor, patch};
use crate::link::dispatch::{self, Table};
use crate::link::image::Image;
use crate::link::interface::Interface;
use crate::link::reach::Reach;
use crate::link::selection::{Role, Selection};
use crate::link::sites::Sites;
use crate::link::world::{ClassId, FieldId, MethodId, World};
use crate::link::{Linker, Stage};
use crate::module::Functions;
use crate::runtime::{self, region};
use crate::translate::calls::only_implementation;
use crate::translate::{inlining, intrinsics};
use crate::{Error, Result};

const PAGE_BYTES: u32 = 1 << 16;
/// The second stage may name a few objects that the first did not.
const SPARE_DATA_BYTES: u32 = 1 << 16;
/// A program's compile gets the code of the small methods in these packages, to inline.
const INLINED_PACKAGES: [&str; 5] = ["java/lang", "java/util", "java/awt", "jdk/internal/util", runtime::PACKAGE];

/// A base module that is being built.
///
/// The first stage is a module that initialises every class and writes its memory to standard output. The second
/// starts with that memory. It has no initialisers and no checks for them, and its static final fields are constants.
pub struct Base<'a> {
    linker: Linker<'a>,
    /// The methods whose code a program's compile gets.
    inlinable: BTreeSet<MethodId>,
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
        let names = files.keys().filter_map(|path| path.strip_suffix(".class"));
        for name in names.filter(|name| !name.contains(patch::SUFFIX)) {
            if let Some(class) = public_class(&mut world, name)? {
                add_to_api(&mut world, &mut reach, class)?;
            }
        }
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

    /// Each method that can run, with the calls that lead to it.
    pub fn methods(&self) -> impl Iterator<Item = String> {
        self.linker.reach.methods.keys().map(|method| self.linker.reach.path_to(&self.linker.world, *method))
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
            self.export()?;
        }
        let linker = &mut self.linker;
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
        Ok(Built { wasm, interface: Interface::encode(&self.linker, &self.exported_classes(), end / PAGE_BYTES)? })
    }

    /// Gives a place to all that a program's code, or the library's code within it, can name.
    fn export(&mut self) -> Result<()> {
        let linker = &mut self.linker;
        for (letter, name, _) in descriptor::PRIMITIVES {
            linker.address_of_class_named(name)?;
            (letter != "V").then(|| linker.address_of_class_named(&format!("[{letter}"))).transpose()?;
        }
        for class in linker.world.ids() {
            if linker.world[class].is_api || linker.reach.instantiated.contains(&class) {
                linker.class_address(class)?;
            }
            for field in (0..linker.world[class].fields.len()).map(|index| FieldId(class, index)) {
                if linker.world[field].is_static()
                    && linker.world[field].constant.is_none()
                    && linker.reach.initialized.contains(&class)
                {
                    linker.static_address(field)?;
                }
            }
        }
        let mut pending: Vec<_> = linker.reach.methods.keys().copied().filter(|it| linker.world[*it].is_api).collect();
        pending.extend(runtime::HELPERS.iter().map(|helper| linker.world.helper(*helper)).collect::<Result<Vec<_>>>()?);
        let mut seen = BTreeSet::from_iter(pending.clone());
        while let Some(method) = pending.pop() {
            if self.linker.world[method].code.is_some() {
                self.linker.table.index(&mut self.linker.world, method);
            }
            if let Some(callees) = self.export_code(method)? {
                self.inlinable.insert(method);
                pending.extend(callees.into_iter().filter(|callee| seen.insert(*callee)));
            }
        }
        Ok(())
    }

    /// If a program may have a copy of a method, places the classes that it names, and gives its direct callees.
    fn export_code(&mut self, method: MethodId) -> Result<Option<Vec<MethodId>>> {
        use Instruction::*;
        let linker = &mut self.linker;
        let (world, mut callees) = (&mut linker.world, Vec::new());
        let package = world[method.0].package();
        let is_small = INLINED_PACKAGES.contains(&package) && inlining::size(world, method).is_some();
        let Some(code) = world[method].code.clone().filter(|_| is_small) else { return Ok(None) };
        for (_, instruction) in code.live_instructions() {
            match instruction {
                Invoke(dispatch, member) => {
                    let Some(callee) = linker.world.resolve_method(member)? else { return Ok(None) };
                    let is_virtual = *dispatch == Dispatch::Virtual;
                    // A program has no imports and no tag or segment of the library's.
                    if *member.class == *runtime::WASI || *member.name == *"copySites" {
                        return Ok(None);
                    }
                    callees.extend(if is_virtual {
                        only_implementation(&mut linker.world, callee)?
                    } else {
                        Some(callee)
                    });
                    linker.class_address(callee.0)?;
                }
                Push(Constant::Class(name) | Constant::Instance(name))
                | New(name)
                | NewArray(name, _)
                | Cast(name)
                | InstanceOf(name) => {
                    linker.world.find(name)?.map(|class| linker.class_address(class)).transpose()?;
                }
                _ => {}
            }
        }
        Ok(Some(callees))
    }

    fn exported_classes(&self) -> Vec<Class> {
        let world = &self.linker.world;
        let export = |id: ClassId| {
            let mut class = world[id].clone();
            for method in world.methods(id).filter(|method| !self.inlinable.contains(method)) {
                class.methods[method.1].code = None;
            }
            class
        };
        // A program makes its own class for an array that has none here.
        let is_exported = |id: &ClassId| self.is_open && (world[*id].address != 0 || !world[*id].name.starts_with('['));
        world.ids().filter(is_exported).map(export).collect()
    }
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
fn add_to_api(world: &mut World, reach: &mut Reach, class: ClassId) -> Result<()> {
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

/// Reads each static final field from the snapshot. Objects never move, so a reference is a constant too.
fn note_constants<'a>(world: &mut World, memory_from: impl Fn(u32) -> &'a [u8]) {
    use bytes::Buf;
    for class in world.ids() {
        let is_fixed = |field: &&mut crate::class::Field| {
            field.is_static() && field.access.has(Access::FINAL) && field.offset != 0
        };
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
