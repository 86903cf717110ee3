//! Finds the student's lines, functions and variables in a module's DWARF.

#![expect(non_upper_case_globals, reason = "gimli spells its constants as the standard does")]

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use gimli::constants::*;
use gimli::{
    AttributeValue, DebuggingInformationEntry, EndianSlice, EntriesTreeNode, LittleEndian, Operation, UnitOffset,
};

use super::runtime::MOST_SLOTS;
use super::symbols::{Location, Move, Scope, Symbol, Symbols, Type, TypeId};
use crate::{Listing, Site};

pub(super) type Reader<'a> = EndianSlice<'a, LittleEndian>;
pub(super) type Entry<'a> = DebuggingInformationEntry<Reader<'a>>;
type Node<'a, 'b, 'c> = EntriesTreeNode<'b, 'c, Reader<'a>>;

/// What a driver renames the student's `main` to.
const HIDDEN_MAIN: &str = "judge_students_main";

/// Addresses are offsets in the code section.
#[derive(Default)]
pub(super) struct Debugging {
    pub symbols: Symbols,
    /// The student's line from each address on, if any.
    pub sites: BTreeMap<u64, Option<Site>>,
    /// Where the student's functions have set up their frames.
    pub prologue_ends: BTreeSet<u64>,
    /// The start of every function that was compiled with the student's code, the library's templates too.
    pub compiled: BTreeSet<u64>,
    /// The student's, by their starts.
    pub functions: HashMap<u64, Function>,
}

pub(super) struct Function {
    pub site: Site,
    /// The local that holds its frame. Without one, the stack pointer does.
    pub frame: Option<u32>,
    /// The locals that hold the address of a variable, such as an array whose length is known only at run time.
    pub slots: Vec<u32>,
    /// Its scopes, each before those that it holds.
    pub scopes: Vec<(Range<u64>, usize)>,
}

impl Debugging {
    pub fn read(sections: &HashMap<&str, &[u8]>, listing: &Listing) -> gimli::Result<Self> {
        let section =
            |id: gimli::SectionId| Reader::new(sections.get(id.name()).copied().unwrap_or_default(), LittleEndian);
        let dwarf = gimli::Dwarf::load(|id| gimli::Result::Ok(section(id)))?;
        let (mut found, mut headers) = (Self::default(), dwarf.units());
        while let Some(header) = headers.next()? {
            let unit = dwarf.unit(header)?;
            let mut reading = Unit {
                unit: unit.unit_ref(&dwarf),
                listing,
                found: &mut found,
                files: Vec::new(),
                slots: Vec::new(),
                types: HashMap::new(),
            };
            reading.read_lines()?;
            reading.read_declarations(unit.entries_tree(None)?.root()?)?;
        }
        Ok(found)
    }

    pub fn site_at(&self, address: u64) -> Option<Site> {
        *self.sites.range(..=address).next_back()?.1
    }
}

/// The reading of one source's part.
pub(super) struct Unit<'a, 'b> {
    pub unit: gimli::UnitRef<'b, Reader<'a>>,
    pub found: &'b mut Debugging,
    pub types: HashMap<UnitOffset, TypeId>,
    listing: &'b Listing,
    files: Vec<String>,
    /// Those of the function that is being read.
    slots: Vec<u32>,
}

impl<'a> Unit<'a, '_> {
    fn read_lines(&mut self) -> gimli::Result<()> {
        let Some(program) = self.unit.line_program.clone() else { return Ok(()) };
        let header = program.header();
        // Files are numbered from 1.
        self.files.push(String::new());
        for file in header.file_names() {
            let text = |value| self.unit.attr_string(value).map(|text| text.to_string_lossy());
            let folder = file.directory(header).map(text).transpose()?.unwrap_or_default();
            self.files.push(format!("{folder}/{}", text(file.path_name())?));
        }
        let (mut rows, mut before, mut is_past_prologue) = (program.rows(), None, false);
        while let Some((_, row)) = rows.next_row()? {
            let line = row.line().filter(|_| !row.end_sequence());
            let site = line.and_then(|line| self.site(row.file_index(), line.get()));
            if site != before {
                self.found.sites.insert(row.address(), site);
            }
            // Clang takes what AddressSanitizer adds to a prologue for the body, but gives it no column.
            is_past_prologue |= row.prologue_end();
            if row.column() != gimli::ColumnType::LeftEdge && std::mem::take(&mut is_past_prologue) {
                self.found.prologue_ends.insert(row.address());
            }
            before = site;
        }
        Ok(())
    }

    fn read_declarations(&mut self, node: Node<'a, '_, '_>) -> gimli::Result<()> {
        if let Some(AttributeValue::Language(language)) = node.entry().attr_value(DW_AT_language) {
            self.found.symbols.is_cpp = ![DW_LANG_C, DW_LANG_C89, DW_LANG_C99, DW_LANG_C11].contains(&language);
        }
        let mut children = node.children();
        while let Some(child) = children.next()? {
            match child.entry().tag() {
                DW_TAG_subprogram => self.read_function(child)?,
                DW_TAG_variable => {
                    let global = self.symbol(child.entry())?;
                    self.found.symbols.globals.extend(global);
                }
                DW_TAG_namespace | DW_TAG_class_type | DW_TAG_structure_type => self.read_declarations(child)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_function(&mut self, node: Node<'a, '_, '_>) -> gimli::Result<()> {
        let entry = node.entry().clone();
        let Some(range) = self.ranges(&entry)?.pop() else { return Ok(()) };
        self.found.compiled.insert(range.start);
        let is_written = self.inherited(&entry, DW_AT_artificial)?.is_none();
        let Some(site) = self.declared_at(&entry)?.filter(|_| is_written) else { return Ok(()) };
        let frame = match self.operations(&entry, DW_AT_frame_base)?.first() {
            Some(Operation::WasmLocal { index }) => Some(*index),
            _ => None,
        };
        let mut function = Function { site, frame, slots: Vec::new(), scopes: Vec::new() };
        let name = self.function_name(&entry)?;
        self.read_scope(node, &name, None, &mut function)?;
        function.slots = std::mem::take(&mut self.slots);
        self.found.functions.insert(range.start, function);
        Ok(())
    }

    fn function_name(&mut self, entry: &Entry<'a>) -> gimli::Result<String> {
        let name = self.name(entry)?.unwrap_or_default();
        let name = if name.starts_with("operator") { &name } else { name.split('<').next().unwrap_or_default() };
        let Some(object) = self.referred(entry, DW_AT_object_pointer)? else {
            return Ok(name.replace(HIDDEN_MAIN, "main"));
        };
        let (object, types) = (self.type_of(&object)?, &self.found.symbols.types);
        Ok(match &types[object] {
            Type::Pointer(class)
                if let Type::Record(class) = &types[*class]
                    && !class.name.is_empty() =>
            {
                format!("{}::{name}", class.name)
            }
            _ => "lambda".into(),
        })
    }

    fn read_scope(
        &mut self,
        node: Node<'a, '_, '_>,
        name: &str,
        parent: Option<usize>,
        function: &mut Function,
    ) -> gimli::Result<()> {
        let scope = self.found.symbols.scopes.len();
        self.found.symbols.scopes.push(Scope { function: name.into(), parent, variables: Vec::new() });
        function.scopes.extend(self.ranges(node.entry())?.into_iter().map(|range| (range, scope)));
        let mut children = node.children();
        while let Some(child) = children.next()? {
            match child.entry().tag() {
                DW_TAG_variable | DW_TAG_formal_parameter => {
                    let variable = self.symbol(child.entry())?;
                    self.found.symbols.scopes[scope].variables.extend(variable);
                }
                DW_TAG_lexical_block => self.read_scope(child, name, Some(scope), function)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A variable of the student's that has a place in memory.
    fn symbol(&mut self, entry: &Entry<'a>) -> gimli::Result<Option<Symbol>> {
        let (Some(name), Some(location)) = (self.name(entry)?, self.location(entry)?) else { return Ok(None) };
        let site = if entry.tag() == DW_TAG_formal_parameter { Some(0) } else { self.declared_at(entry)? };
        let Some(site) = site.filter(|_| !name.starts_with("__")) else { return Ok(None) };
        Ok(Some(Symbol { name, site, ty: self.type_of(entry)?, location }))
    }

    pub fn declared_at(&self, entry: &Entry<'a>) -> gimli::Result<Option<Site>> {
        let line = self.inherited(entry, DW_AT_decl_line)?.and_then(|line| line.udata_value());
        Ok(self.file_of(entry)?.zip(line).and_then(|(file, line)| self.listing.site(file, line)))
    }

    pub fn file_of(&self, entry: &Entry<'a>) -> gimli::Result<Option<&str>> {
        let Some(AttributeValue::FileIndex(file)) = self.inherited(entry, DW_AT_decl_file)? else { return Ok(None) };
        Ok(self.files.get(file as usize).map(String::as_str))
    }

    pub fn location(&mut self, entry: &Entry<'a>) -> gimli::Result<Option<Location>> {
        let operations = self.operations(entry, DW_AT_location)?;
        let as_move = |operation| match operation {
            Operation::Address { address } => Some(Move::To(address)),
            Operation::FrameOffset { offset } => Some(Move::ToFrame(offset)),
            Operation::PlusConstant { value } => Some(Move::By(value)),
            Operation::Deref { .. } => Some(Move::Follow),
            Operation::WasmLocal { index } if self.slots.len() < MOST_SLOTS => {
                self.slots.push(index);
                Some(Move::ToSlot(self.slots.len() - 1))
            }
            _ => None,
        };
        let moves: Option<Location> = operations.into_iter().map(as_move).collect();
        Ok(moves.filter(|moves| !moves.is_empty()))
    }

    /// Code that is not optimised keeps a variable in one place, so the first of a list of places will do.
    fn operations(&self, entry: &Entry<'a>, name: DwAt) -> gimli::Result<Vec<Operation<Reader<'a>>>> {
        let Some(value) = entry.attr_value(name) else { return Ok(Vec::new()) };
        let expression = match self.unit.attr_locations(value)? {
            Some(mut places) => places.next()?.map(|place| place.data),
            None => value.exprloc_value(),
        };
        expression.map_or(Ok(Vec::new()), |expression| expression.operations(self.unit.encoding()).collect())
    }

    fn ranges(&self, entry: &Entry<'a>) -> gimli::Result<Vec<Range<u64>>> {
        // The linker has dropped it.
        if let Some(AttributeValue::Addr(start)) = entry.attr_value(DW_AT_low_pc)
            && start >= u32::MAX.into()
        {
            return Ok(Vec::new());
        }
        self.unit.die_ranges(entry)?.map(|range| range.map(|range| range.begin..range.end)).collect()
    }

    fn site(&self, file: u64, line: u64) -> Option<Site> {
        self.listing.site(self.files.get(file as usize)?, line)
    }

    pub fn name(&self, entry: &Entry<'a>) -> gimli::Result<Option<String>> {
        let name = self.inherited(entry, DW_AT_name)?.map(|name| self.unit.attr_string(name)).transpose()?;
        Ok(name.map(|name| name.to_string_lossy().into_owned()))
    }

    /// An attribute of a definition, or else of its declaration.
    pub fn inherited(&self, entry: &Entry<'a>, name: DwAt) -> gimli::Result<Option<AttributeValue<Reader<'a>>>> {
        match entry.attr_value(name) {
            None => Ok(self.referred(entry, DW_AT_specification)?.and_then(|declaration| declaration.attr_value(name))),
            own => Ok(own),
        }
    }

    pub fn referred(&self, entry: &Entry<'a>, name: DwAt) -> gimli::Result<Option<Entry<'a>>> {
        match entry.attr_value(name) {
            Some(AttributeValue::UnitRef(offset)) => self.unit.entry(offset).map(Some),
            _ => Ok(None),
        }
    }
}
