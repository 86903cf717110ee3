//! A class file's constant pool.

use std::rc::Rc;

use bytes::Buf;

use super::{CallSite, Constant, Dispatch, Member, Name, patch};
use crate::{Error, Result};

enum Entry<'a> {
    Unusable,
    Text(&'a [u8], Name),
    Number(Constant),
    Class(u16),
    String(u16),
    MethodType(u16),
    Member(u16, u16),
    NameAndType(u16, u16),
    Handle(u8, u16),
    /// The number of a bootstrap method, and a name and type.
    Dynamic(u16, u16),
}

pub struct Pool<'a> {
    entries: Vec<Entry<'a>>,
    /// Each bootstrap method's handle and arguments.
    pub bootstraps: Vec<(u16, Vec<u16>)>,
}

pub fn malformed() -> Error {
    Error::Internal("a class file is malformed".into())
}

pub fn take<'a>(input: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    input.split_off(..length).ok_or_else(malformed)
}

impl<'a> Pool<'a> {
    pub fn read(input: &mut &'a [u8], is_patch: bool) -> Result<Self> {
        let count = input.try_get_u16()?.into();
        let mut entries = vec![Entry::Unusable];
        while entries.len() < count {
            let entry = match input.try_get_u8()? {
                1 => {
                    let length = input.try_get_u16()?;
                    let bytes = take(input, length.into())?;
                    let name = str::from_utf8(bytes)
                        .map_or_else(|_| String::from_utf16_lossy(&utf16(bytes)).into(), Name::from);
                    Entry::Text(bytes, if is_patch { name.replace(patch::SUFFIX, "").into() } else { name })
                }
                3 => Entry::Number(Constant::Int(input.try_get_i32()?)),
                4 => Entry::Number(Constant::Float(input.try_get_f32()?)),
                5 => Entry::Number(Constant::Long(input.try_get_i64()?)),
                6 => Entry::Number(Constant::Double(input.try_get_f64()?)),
                7 => Entry::Class(input.try_get_u16()?),
                8 => Entry::String(input.try_get_u16()?),
                9..=11 => Entry::Member(input.try_get_u16()?, input.try_get_u16()?),
                12 => Entry::NameAndType(input.try_get_u16()?, input.try_get_u16()?),
                15 => Entry::Handle(input.try_get_u8()?, input.try_get_u16()?),
                16 => Entry::MethodType(input.try_get_u16()?),
                17 | 18 => Entry::Dynamic(input.try_get_u16()?, input.try_get_u16()?),
                _ => return Err(malformed()),
            };
            let takes_two = matches!(entry, Entry::Number(Constant::Long(_) | Constant::Double(_)));
            entries.push(entry);
            entries.extend(takes_two.then_some(Entry::Unusable));
        }
        Ok(Self { entries, bootstraps: Vec::new() })
    }

    fn entry(&self, index: u16) -> &Entry<'a> {
        self.entries.get(usize::from(index)).unwrap_or(&Entry::Unusable)
    }

    pub fn name(&self, index: u16) -> Result<Name> {
        let Entry::Text(_, name) = self.entry(index) else { return Err(malformed()) };
        Ok(name.clone())
    }

    pub fn class(&self, index: u16) -> Result<Name> {
        let Entry::Class(name) = self.entry(index) else { return Err(malformed()) };
        self.name(*name)
    }

    /// The index 0 stands for none.
    pub fn optional_class(&self, index: u16) -> Result<Option<Name>> {
        (index != 0).then(|| self.class(index)).transpose()
    }

    fn name_and_type(&self, index: u16) -> Result<(Name, Name)> {
        let Entry::NameAndType(name, descriptor) = self.entry(index) else { return Err(malformed()) };
        Ok((self.name(*name)?, self.name(*descriptor)?))
    }

    pub fn member(&self, index: u16) -> Result<Rc<Member>> {
        let Entry::Member(class, name_and_type) = self.entry(index) else { return Err(malformed()) };
        let (name, descriptor) = self.name_and_type(*name_and_type)?;
        Ok(Rc::new(Member { class: self.class(*class)?, name, descriptor }))
    }

    pub fn constant(&self, index: u16) -> Result<Constant> {
        Ok(match self.entry(index) {
            Entry::Number(number) => number.clone(),
            Entry::Class(name) => Constant::Class(self.name(*name)?),
            Entry::String(text) if let Entry::Text(bytes, _) = self.entry(*text) => {
                Constant::String(utf16(bytes).into())
            }
            Entry::MethodType(descriptor) => Constant::MethodType(self.name(*descriptor)?),
            Entry::Handle(kind, member) => {
                let dispatch = match kind {
                    5 | 9 => Some(Dispatch::Virtual),
                    6 => Some(Dispatch::Static),
                    7 | 8 => Some(Dispatch::Special),
                    _ => None,
                };
                Constant::Handle(dispatch, self.member(*member)?)
            }
            Entry::Dynamic(..) => Constant::Computed(self.call_site(index)?.arguments),
            _ => return Err(malformed()),
        })
    }

    pub fn call_site(&self, index: u16) -> Result<CallSite> {
        let Entry::Dynamic(bootstrap, name_and_type) = self.entry(index) else { return Err(malformed()) };
        let (handle, arguments) = self.bootstraps.get(usize::from(*bootstrap)).ok_or_else(malformed)?;
        let Constant::Handle(_, bootstrap) = self.constant(*handle)? else { return Err(malformed()) };
        let arguments = arguments.iter().map(|argument| self.constant(*argument)).collect::<Result<_>>()?;
        let (name, descriptor) = self.name_and_type(*name_and_type)?;
        Ok(CallSite { bootstrap: bootstrap.name.clone(), arguments, name, descriptor })
    }
}

/// Class files encode each UTF-16 unit by itself, in one to three bytes, and a string may hold half of a pair.
fn utf16(bytes: &[u8]) -> Vec<u16> {
    let mut units = Vec::<u16>::with_capacity(bytes.len());
    for byte in bytes.iter().copied().map(u16::from) {
        match (byte, units.last_mut()) {
            (0x80..0xc0, Some(unit)) => *unit = *unit << 6 | byte & 0x3f,
            (0xc0.., _) => units.push(byte & 0x1f),
            _ => units.push(byte),
        }
    }
    units
}
