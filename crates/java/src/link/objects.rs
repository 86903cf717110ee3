//! The objects that exist before any code runs: literals, classes with their tables, and static fields.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::reach::enum_values;
use super::world::{ClassId, FieldId, MethodId};
use super::{Linker, dispatch};
use crate::class::{CLASS, INITIALIZER, Kind, STRING, Storage, descriptor};
use crate::runtime::{ELEMENTS_OFFSET, LISTED_SUPERCLASSES};
use crate::{Error, Result};

impl Linker<'_> {
    /// Where a `Class` lists its superclass of this depth, `Object` being 0.
    pub fn superclass_offset(&mut self, depth: u32) -> Result<u32> {
        let class = self.world.require(CLASS)?;
        Ok(self.world[class].instance_bytes + 4 * depth)
    }

    /// Where a `Class` has this entry of its virtual table.
    pub fn slot_offset(&mut self, slot: u32) -> Result<u32> {
        self.superclass_offset(LISTED_SUPERCLASSES + slot)
    }

    pub fn class_address(&mut self, class: ClassId) -> Result<u32> {
        if self.world[class].address == 0 {
            // An array's class may be loaded after the slots were given out.
            if self.world[class].slots.is_empty() {
                dispatch::inherit_slots(&mut self.world, class);
            }
            let own = &self.world[class];
            let size = self.slot_offset(if own.is_interface() { 0 } else { own.slots.len() as u32 })?;
            self.world[class].address = self.image.reserve(size);
            if self.world[class].is_interface() {
                self.world[class].interface_number = self.image.interface_count;
                self.image.interface_count += 1;
            }
            self.image.unwritten.push(class);
        }
        Ok(self.world[class].address)
    }

    pub fn address_of_class_named(&mut self, name: &str) -> Result<u32> {
        let class = self.world.require(name)?;
        self.class_address(class)
    }

    pub fn static_address(&mut self, field: FieldId) -> Result<u32> {
        if self.world[field].offset == 0 {
            self.world[field].offset = match self.world[field].storage() {
                Storage::Whole(Kind::Reference) => {
                    let too_many = || Error::Unavailable("error: the program has too many static fields".into());
                    self.image.free_roots.start += 4;
                    Some(self.image.free_roots.start - 4)
                        .filter(|_| !self.image.free_roots.is_empty())
                        .ok_or_else(too_many)?
                }
                storage => self.image.reserve(storage.bytes()),
            };
        }
        Ok(self.world[field].offset)
    }

    pub fn instance(&mut self, class: ClassId) -> Result<u32> {
        if !self.image.instances.contains_key(&class) {
            let address = self.object(&self.world[class].name.clone(), &[])?;
            self.image.instances.insert(class, address);
        }
        Ok(self.image.instances[&class])
    }

    /// A new object with these fields of four bytes set.
    pub fn object(&mut self, name: &str, fields: &[(&str, u32)]) -> Result<u32> {
        let class = self.world.require(name)?;
        let address = self.image.reserve(self.world[class].instance_bytes);
        self.write_object(address, name, fields).map(|()| address)
    }

    pub fn write_object(&mut self, address: u32, class: &str, fields: &[(&str, u32)]) -> Result<()> {
        let header = self.address_of_class_named(class)?;
        self.image.write_words(address, &[header]);
        for (field, value) in fields {
            self.image.write_words(address + self.world.offset(class, field)?, &[*value]);
        }
        Ok(())
    }

    pub fn array(&mut self, class: &str, length: usize, elements: &[u8]) -> Result<u32> {
        let header = [self.address_of_class_named(class)?, length as u32];
        let address = self.image.reserve(ELEMENTS_OFFSET + elements.len() as u32);
        self.image.write_words(address, &header);
        self.image.write(address + ELEMENTS_OFFSET, elements);
        Ok(address)
    }

    pub fn array_of(&mut self, element: &str, addresses: &[u32]) -> Result<u32> {
        let bytes: Vec<_> = addresses.iter().flat_map(|address| address.to_le_bytes()).collect();
        self.array(&format!("[L{element};"), addresses.len(), &bytes)
    }

    pub fn string(&mut self, units: &Rc<[u16]>) -> Result<u32> {
        if let Some(address) = self.image.string_addresses.get(units) {
            return Ok(*address);
        }
        let latin1: Option<Vec<u8>> = units.iter().map(|unit| (*unit).try_into().ok()).collect();
        let is_utf16 = latin1.is_none();
        let bytes = latin1.unwrap_or_else(|| units.iter().flat_map(|unit| unit.to_le_bytes()).collect());
        let value = self.array("[B", bytes.len(), &bytes)?;
        let address = self.object(STRING, &[("value", value)])?;
        self.image.write(address + self.world.offset(STRING, "coder")?, &[is_utf16.into()]);
        self.image.string_addresses.insert(units.clone(), address);
        self.image.strings.push(address);
        Ok(address)
    }

    /// Fills in the classes that have been given addresses, and says whether there were any.
    pub fn write_classes(&mut self) -> Result<bool> {
        let were_any = !self.image.unwritten.is_empty();
        while let Some(class) = self.image.unwritten.pop() {
            self.write_description(class)?;
            self.write_layout(class)?;
            self.write_dispatch(class)?;
        }
        Ok(were_any)
    }

    fn address_if_found(&mut self, name: Option<&str>) -> Result<u32> {
        let class = name.map(|name| self.world.find(name)).transpose()?.flatten();
        let class = class.filter(|class| !self.world[*class].is_prelinked || self.world[*class].address != 0);
        class.map_or(Ok(0), |class| self.class_address(class))
    }

    /// What the methods of `Class` tell.
    fn write_description(&mut self, id: ClassId) -> Result<()> {
        let class = &self.world[id];
        let (name, superclass, interfaces) = (class.name.clone(), class.superclass.clone(), class.interfaces.clone());
        let simple_length = class.simple_name.as_ref().map_or(u32::MAX, |simple| simple.encode_utf16().count() as u32);
        let (modifiers, address, outer) = (class.access.0.into(), class.address, class.outer.clone());
        let interfaces = interfaces.iter().map(|name| self.address_if_found(Some(name))).collect::<Result<Vec<_>>>()?;
        let component = self.address_if_found(name.strip_prefix('[').map(descriptor::class_of))?;
        let fields = [
            ("name", self.string(&name.replace('/', ".").encode_utf16().collect())?),
            ("simpleNameLength", simple_length),
            ("modifiers", modifiers),
            ("superclass", self.address_if_found(superclass.as_deref())?),
            ("declaredInterfaces", self.image.table(interfaces.into_iter().filter(|it| *it != 0).chain([0]).collect())),
            ("declaringClass", self.address_if_found(outer.as_deref())?),
            ("componentType", component),
            ("self", address),
        ];
        if (self.image.start..self.image.end()).contains(&component) {
            self.write_object(component, CLASS, &[("arrayType", address)])?;
        }
        self.write_object(address, CLASS, &fields)
    }

    /// What allocating and collecting its instances takes.
    fn write_layout(&mut self, class: ClassId) -> Result<()> {
        let is_reference = |storage: Storage| storage.kind() == Kind::Reference;
        let (size, references) = match self.world[class].name.strip_prefix('[').map(Storage::of) {
            Some(element) => (element.bytes(), is_reference(element).into()),
            None => {
                let fields = self.world.ancestors(class).into_iter().flat_map(|id| &self.world[id].fields);
                let references = fields.filter(|field| !field.is_static() && is_reference(field.storage()));
                let offsets: Vec<_> = references.map(|field| field.offset).chain([0]).collect();
                (self.world[class].instance_bytes, if offsets.len() == 1 { 0 } else { self.image.table(offsets) })
            }
        };
        self.write_object(self.world[class].address, CLASS, &[("size", size), ("references", references)])
    }

    /// What type tests, virtual calls and initialisation read.
    fn write_dispatch(&mut self, class: ClassId) -> Result<()> {
        let address = self.world[class].address;
        for (depth, ancestor) in (0..LISTED_SUPERCLASSES).zip(self.world.ancestors(class).into_iter().rev()) {
            let (offset, ancestor) = (self.superclass_offset(depth)?, self.class_address(ancestor)?);
            self.image.write_words(address + offset, &[ancestor]);
        }
        let (offset, entries) = (self.slot_offset(0)?, self.entries(class, class)?);
        self.image.write_words(address + offset, &entries);

        let interfaces = self.interface_tables(class)?;
        let [initializer, values] = [self.world[class].method(INITIALIZER, "()V"), enum_values(&self.world, class)]
            .map(|position| position.map(|it| MethodId(class, it)).filter(|it| self.reach.methods.contains_key(it)))
            .map(|method| method.map_or(0, |method| self.table.index(&mut self.world, method)));
        let fields = [
            ("interfaceMask", 4 * (interfaces.len() as u32 - 1)),
            ("interfaces", self.image.table(interfaces)),
            ("interfaceKey", 4 * self.world[class].interface_number),
            ("initializer", initializer),
            ("values", values),
            ("defaultMethods", self.world[class].has_default_methods().into()),
        ];
        self.write_object(address, CLASS, &fields)
    }

    /// What each slot of a class or an interface holds for instances of `class`, if there can be any.
    fn entries(&mut self, class: ClassId, owner: ClassId) -> Result<Vec<u32>> {
        let is_array = self.world[class].name.starts_with('[');
        if self.world[class].is_interface() || !(is_array || self.reach.instantiated.contains(&class)) {
            return Ok(Vec::new());
        }
        let slots = self.world[owner].slots.clone();
        let entry = |name| {
            let called = self.world.named(name)?;
            Ok(self.world.select(class, called).map_or(0, |method| self.table.index(&mut self.world, method)))
        };
        slots.iter().map(entry).collect()
    }

    /// A hash table without collisions, by the low bits of the interfaces' numbers. Each entry points to the
    /// interface's address, which its slots follow.
    fn interface_tables(&mut self, class: ClassId) -> Result<Vec<u32>> {
        let mut tables = Vec::new();
        for interface in self.world.supertypes(class).iter().copied() {
            if self.world[interface].is_interface() {
                let (address, entries) = (self.class_address(interface)?, self.entries(class, interface)?);
                let table = match entries.is_empty() {
                    true => address + self.world.offset(CLASS, "self")?,
                    false => self.image.table([vec![address], entries].concat()),
                };
                tables.push((self.world[interface].interface_number as usize, table));
            }
        }
        let mut size = tables.len().next_power_of_two();
        while BTreeSet::from_iter(tables.iter().map(|(number, _)| number % size)).len() < tables.len() {
            size *= 2;
        }
        let mut entries = vec![0; size];
        tables.into_iter().for_each(|(number, table)| entries[number % size] = table);
        Ok(entries)
    }
}
