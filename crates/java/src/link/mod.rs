//! Decides what a module holds, and where: its classes, methods, tables and data.

pub mod dispatch;
pub mod image;
pub mod interface;
mod objects;
pub mod reach;
mod resolve;
pub mod selection;
pub mod sites;
pub mod world;

use std::collections::HashMap;

use dispatch::Table;
use image::Image;
use reach::Reach;
use sites::Sites;
use world::{ClassId, World};

use crate::class::Name;

/// What the methods of one module are compiled against.
pub struct Linker<'a> {
    pub world: World<'a>,
    pub reach: Reach,
    pub image: Image,
    pub table: Table,
    pub sites: Sites,
    pub stage: Stage,
}

/// What is being made.
pub enum Stage {
    /// A base module that initialises the library's classes, and writes out its memory.
    Preparing,
    /// The base module that starts with that memory, so all classes are initialised.
    Prepared,
    /// A program, whose main class is initialised before anything else. It counts the instructions that it has inlined.
    Program { main: ClassId, first_sites: HashMap<Name, u16>, inlined: usize },
}
