//! Reads the types that the student's variables use.

#![expect(non_upper_case_globals, reason = "gimli spells its constants as the standard does")]

use gimli::constants::*;
use gimli::{AttributeValue, UnitOffset};

use super::dwarf::{Entry, Unit};
use super::symbols::{Field, Form, Length, Record, Type, TypeId};

const LIBRARY_FOLDER: &str = "/usr/include";
/// The library's types whose fields are the student's to use. The others are read by their known layouts.
const OPEN_RECORDS: [&str; 7] = ["pair", "tuple", "_Tuple_impl", "_Head_base", "stack", "queue", "priority_queue"];

impl<'a> Unit<'a, '_> {
    /// The type that an entry has.
    pub fn type_of(&mut self, entry: &Entry<'a>) -> gimli::Result<TypeId> {
        match self.inherited(entry, DW_AT_type)? {
            Some(AttributeValue::UnitRef(offset)) => self.read_type(offset),
            _ => Ok(self.add(Type::Opaque)),
        }
    }

    fn read_type(&mut self, offset: UnitOffset) -> gimli::Result<TypeId> {
        if let Some(known) = self.types.get(&offset) {
            return Ok(*known);
        }
        let entry = self.unit.entry(offset)?;
        let qualifiers = [DW_TAG_const_type, DW_TAG_volatile_type, DW_TAG_restrict_type, DW_TAG_atomic_type];
        if entry.tag() == DW_TAG_typedef || qualifiers.contains(&entry.tag()) {
            return self.type_of(&entry);
        }
        // It has its number before it is read, since it may point to itself.
        let id = self.add(Type::Opaque);
        self.types.insert(offset, id);
        let size = number(&entry, DW_AT_byte_size).unwrap_or(0);
        self.found.symbols.types[id] = match entry.tag() {
            DW_TAG_base_type => form(&entry).map_or(Type::Opaque, |form| Type::Number { size, form }),
            DW_TAG_pointer_type => Type::Pointer(self.type_of(&entry)?),
            DW_TAG_reference_type | DW_TAG_rvalue_reference_type => Type::Reference(self.type_of(&entry)?),
            DW_TAG_enumeration_type => Type::Enum { size, names: self.enumerators(&entry)? },
            DW_TAG_array_type => self.array(&entry)?,
            DW_TAG_structure_type | DW_TAG_class_type | DW_TAG_union_type => Type::Record(self.record(&entry, size)?),
            _ => Type::Opaque,
        };
        Ok(id)
    }

    fn enumerators(&self, entry: &Entry<'a>) -> gimli::Result<Vec<(i64, String)>> {
        let enumerator = |child: Entry<'a>| {
            let value = child.attr_value(DW_AT_const_value).and_then(|value| value.sdata_value());
            Ok((value.unwrap_or_default(), self.name(&child)?.unwrap_or_default()))
        };
        self.children(entry)?.into_iter().map(enumerator).collect()
    }

    fn array(&mut self, entry: &Entry<'a>) -> gimli::Result<Type> {
        let (mut element, mut array) = (self.type_of(entry)?, Type::Opaque);
        for (dimension, index) in self.children(entry)?.iter().rev().zip(0..) {
            if index > 0 {
                element = self.add(array);
            }
            let hidden = self.referred(dimension, DW_AT_count)?.map(|variable| self.location(&variable)).transpose()?;
            let fixed = Length::Fixed(number(dimension, DW_AT_count).unwrap_or(0));
            array = Type::Array { element, length: hidden.flatten().map_or(fixed, Length::At) };
        }
        Ok(array)
    }

    fn record(&mut self, entry: &Entry<'a>, size: u64) -> gimli::Result<Record> {
        let name = self.name(entry)?.unwrap_or_default().split('<').next().unwrap_or_default().to_owned();
        // A type that the library defines for itself, such as `string`, is only declared, and has no file.
        let is_standard = self.file_of(entry)?.is_none_or(|file| file.contains(LIBRARY_FOLDER));
        let is_open = !is_standard || OPEN_RECORDS.contains(&name.as_str());
        let mut record = Record { name, is_standard, size, ..Record::default() };
        for child in self.children(entry)? {
            let bits = number(&child, DW_AT_data_bit_offset).zip(number(&child, DW_AT_bit_size));
            let offset = number(&child, DW_AT_data_member_location).or(bits.map(|(first, _)| first / 8));
            match (child.tag(), offset) {
                (DW_TAG_member | DW_TAG_inheritance, Some(offset)) if is_open && !child.has_attr(DW_AT_artificial) => {
                    let bits = bits.map(|(first, width)| (first as u32 % 8, width as u32));
                    record.fields.push(Field { name: self.name(&child)?, ty: self.type_of(&child)?, offset, bits });
                }
                (DW_TAG_template_type_parameter, _) => record.arguments.push(self.type_of(&child)?),
                (DW_TAG_template_value_parameter, _) => record.count = number(&child, DW_AT_const_value).unwrap_or(0),
                _ => {}
            }
        }
        Ok(record)
    }

    fn children(&self, entry: &Entry<'a>) -> gimli::Result<Vec<Entry<'a>>> {
        let mut tree = self.unit.entries_tree(Some(entry.offset()))?;
        let (mut children, mut all) = (tree.root()?.children(), Vec::new());
        while let Some(child) = children.next()? {
            all.push(child.entry().clone());
        }
        Ok(all)
    }

    fn add(&mut self, ty: Type) -> TypeId {
        self.found.symbols.types.push(ty);
        self.found.symbols.types.len() - 1
    }
}

fn number(entry: &Entry, name: DwAt) -> Option<u64> {
    entry.attr_value(name)?.udata_value()
}

fn form(entry: &Entry) -> Option<Form> {
    let AttributeValue::Encoding(encoding) = entry.attr_value(DW_AT_encoding)? else { return None };
    match encoding {
        DW_ATE_signed => Some(Form::Signed),
        DW_ATE_unsigned | DW_ATE_unsigned_char | DW_ATE_UTF => Some(Form::Unsigned),
        DW_ATE_signed_char => Some(Form::Character),
        DW_ATE_boolean => Some(Form::Truth),
        DW_ATE_float => Some(Form::Float),
        _ => None,
    }
}
