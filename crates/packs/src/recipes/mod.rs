//! How each pack is made.

mod c;
mod cpp;
mod java;
mod javascript;
mod python;
mod snapshot;
mod testlib;
mod typescript;

use cpp::precompiled::{cpp17, cpp20, cpp23};
use java::javac;
use wasmjudge_core::Fault;
use wasmjudge_core::pack::{Pack, Pin};

use crate::builder::PackBuilder;

macro_rules! recipes {
    ($($name:ident),*) => {
        &[$(Recipe { name: stringify!($name), build: $name::build }),*]
    };
}

const RECIPES: &[Recipe] = recipes![c, cpp, cpp17, cpp20, cpp23, testlib, python, javascript, typescript, java, javac];

pub(crate) struct Recipe {
    pub name: &'static str,
    pub build: fn(&PackBuilder) -> Result<Pack, Fault>,
}

impl Recipe {
    pub fn named(name: &str) -> Result<&'static Self, Fault> {
        let recipe = RECIPES.iter().find(|recipe| recipe.name == name);
        recipe.ok_or_else(|| Fault::new(format!("there is no pack named {name:?}")))
    }
}

/// Every pack that this version of wasmjudge uses.
pub fn pins() -> Vec<Pin> {
    RECIPES.iter().map(|recipe| wasmjudge_languages::pin(recipe.name).expect("each recipe has a pin file")).collect()
}
