//! Builds and caches the language packs of wasmjudge.
//!
//! A language is a TOML file in `languages/`. A pack is a recipe in `src/recipes/`, with its own
//! sources and its pinned hash in `recipes/`. Recipes run only WebAssembly tools and one pinned
//! version of javac, so a pack has the same bytes on every machine.

mod availability;
mod builder;
mod disk;
mod progress;
mod recipes;
mod store;
mod transfer;

pub use availability::JAVA_LEFT_OUT;
pub use progress::Progress;
pub use recipes::pins;
pub use store::Store;
pub use wasmjudge_languages::{foreign_language, languages, with_local_compilers};
