//! What a program's compile knows of the base module. Each class is encoded by itself, since a program needs few.

use serde::{Deserialize, Serialize};

use super::Linker;
use crate::Result;
use crate::class::Class;

#[derive(Serialize, Deserialize)]
pub struct Interface<'a> {
    pub memory_pages: u32,
    /// The first entry of the table of functions that the library leaves free.
    pub first_free_entry: u32,
    pub interface_count: u32,
    /// Sorted by name.
    #[serde(borrow)]
    classes: Vec<(&'a str, Encoded<'a>)>,
}

#[derive(Serialize, Deserialize)]
struct Encoded<'a>(&'a [u8]);

impl<'a> Interface<'a> {
    pub fn encode(linker: &Linker, classes: &[Class], memory_pages: u32) -> Result<Vec<u8>> {
        let encoded = classes.iter().map(postcard::to_stdvec).collect::<Result<Vec<_>, _>>()?;
        let mut classes: Vec<_> =
            classes.iter().zip(&encoded).map(|(class, bytes)| (&*class.name, Encoded(bytes))).collect();
        classes.sort_by_key(|(name, _)| *name);
        let (first_free_entry, interface_count) = (linker.table.end(), linker.image.interface_count);
        Ok(postcard::to_stdvec(&Interface { memory_pages, first_free_entry, interface_count, classes })?)
    }

    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        Ok(postcard::from_bytes(bytes)?)
    }

    pub fn class(&self, name: &str) -> Result<Option<Class>> {
        let Ok(index) = self.classes.binary_search_by_key(&name, |(name, _)| name) else { return Ok(None) };
        Ok(Some(Class { is_prelinked: true, ..postcard::from_bytes(self.classes[index].1.0)? }))
    }
}
