//! Compiles a program's classes to a module that extends the library's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bytes::Bytes;

use crate::class::{Access, Member, Name, STRING, descriptor, reader};
use crate::link::dispatch::{self, Table};
use crate::link::image::Image;
use crate::link::interface::Interface;
use crate::link::reach::Reach;
use crate::link::selection::Selection;
use crate::link::sites::Sites;
use crate::link::world::{ClassId, MethodId, World};
use crate::link::{Linker, Stage};
use crate::module::Functions;
use crate::runtime::{self, FIRST_PROGRAM_SITE, region};
use crate::{Error, Result};

/// Among the class files, the one that names the main class.
const MAIN_FILE: &str = "main";

/// Compiles what javac wrote, given the interface of the base module.
///
/// With `first_sites`, which are by source file, the program tells the judge of each line that it runs.
pub fn link(
    interface: &[u8],
    classes: &BTreeMap<String, Bytes>,
    first_sites: Option<&BTreeMap<String, u16>>,
) -> Result<Vec<u8>> {
    let library = Interface::decode(interface)?;
    let (mut world, mut reach) = (World::new(classes, Selection::default(), Some(&library)), Reach::default());
    let main_name = classes.get(MAIN_FILE).map(|name| String::from_utf8_lossy(name).replace('.', "/"));
    let main_name = main_name.ok_or_else(|| Error::Internal("javac named no main class".into()))?;
    let main = world.resolve_method(&Member::new(&main_name, "main", "([Ljava/lang/String;)V"))?;
    let Some((main_class, main)) = world.find(&main_name)?.zip(main) else {
        return Err(Error::Unavailable(unavailable(&mut world, classes, None, &main_name)?));
    };
    reach.add_initialization(&world, main_class);
    reach.add_method(&world, main);
    reach.complete(&mut world)?;
    refuse_gaps(&mut world, &reach, classes)?;
    dispatch::assign_slots(&mut world, &reach, false)?;

    let stage = Stage::Program { main: main_class, first_sites: by_class(&world, first_sites), inlined: 0 };
    let mut linker = Linker {
        world,
        reach,
        image: Image::new(region::PROGRAM_DATA.start, region::PROGRAM_ROOTS, library.interface_count),
        table: Table::starting_at(library.first_free_entry),
        sites: Sites::after(FIRST_PROGRAM_SITE),
        stage,
    };
    let functions = compile(&mut linker, main_class, main, first_sites.is_some())?;
    if linker.image.end() > region::PROGRAM_DATA.end || linker.table.methods.len() > Table::PROGRAM_ENTRIES as usize {
        return Err(Error::Unavailable("error: the program has too many classes, methods or constants".into()));
    }
    Ok(functions.into_extension(&linker, library.memory_pages))
}

/// Compiles the code, and describes it to the runtime in the first object of the data.
fn compile(linker: &mut Linker, main_class: ClassId, main: MethodId, is_watched: bool) -> Result<Functions> {
    let program = linker.object(runtime::PROGRAM, &[])?;
    let (main_class, main) = (linker.class_address(main_class)?, linker.table.index(&mut linker.world, main));
    let functions = Functions::of_program(linker)?;
    let (sites, literals) = (linker.sites.encode(), linker.image.strings.clone());
    let fields = [
        ("mainClass", main_class),
        ("main", main),
        ("sites", linker.array("[B", sites.len(), &sites)?),
        ("literals", linker.array_of(STRING, &literals)?),
        ("watched", is_watched.into()),
    ];
    linker.write_object(program, runtime::PROGRAM, &fields).map(|()| functions)
}

/// The first site of each class's source file. A class file has only the file's own name, without its folder.
fn by_class(world: &World, first_sites: Option<&BTreeMap<String, u16>>) -> HashMap<Name, u16> {
    let first_site = |id: ClassId| {
        let class = &world[id];
        let named = first_sites?.iter().filter(|(path, _)| path.rsplit('/').next() == Some(&class.source_file));
        let in_package = format!("{}/{}", class.package(), class.source_file);
        named.max_by_key(|(path, _)| path.ends_with(&in_package)).map(|(_, first)| (class.name.clone(), *first))
    };
    world.ids().filter(|id| world.is_students(*id)).filter_map(first_site).collect()
}

fn refuse_gaps(world: &mut World, reach: &Reach, classes: &BTreeMap<String, Bytes>) -> Result<()> {
    let mut errors = BTreeSet::new();
    for (method, line, name) in &reach.missing {
        errors.insert(unavailable(world, classes, Some((*method, *line)), name)?);
    }
    for method in reach.methods.keys().filter(|method| world[**method].access.has(Access::NATIVE)).collect::<Vec<_>>() {
        errors.insert(unavailable(world, classes, Some((*method, None)), "native code")?);
    }
    for id in reach.instantiated.iter().copied() {
        for name in world[id].interfaces.clone().iter().chain(&world[id].superclass.clone()) {
            if world.find(name)?.is_none_or(|it| world[it].is_prelinked && !world[it].is_api) {
                errors.insert(unavailable(
                    world,
                    classes,
                    Some((MethodId(id, 0), None)),
                    &descriptor::in_source(name),
                )?);
            }
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(Error::Unavailable(errors.into_iter().collect())) }
}

/// An error as javac would write it. For one of the program's own classes, it names the superclass that is lacking.
fn unavailable(
    world: &mut World,
    classes: &BTreeMap<String, Bytes>,
    place: Option<(MethodId, Option<u16>)>,
    name: &str,
) -> Result<String> {
    let mut name = name.to_owned();
    let mut file = place.map(|(method, _)| world[method.0].source_file.clone());
    while let Some(own) = classes.get(&format!("{}.class", name.replace('.', "/"))) {
        let class = reader::read(own, false)?;
        name = descriptor::in_source(&class.superclass.unwrap_or_default());
        file.get_or_insert(class.source_file);
    }
    let first_line = |method: MethodId| world[method].code.as_ref()?.line_at(0);
    let line = place.and_then(|(method, line)| line.or_else(|| first_line(method))).unwrap_or(1);
    // A lambda's class has no file of its own.
    let file = file.filter(|file| !file.is_empty()).map_or(String::new(), |file| format!("{file}:{line}: "));
    Ok(format!("{file}error: {name} is not available here\n"))
}
