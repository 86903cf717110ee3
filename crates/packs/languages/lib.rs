//! The registry of languages, read from their TOML files. It is a crate of its own so that it needs no engine.
//!
//! A file holds the fields of [`Language`], except that `packs` lists names, whose pins are filled
//! in here. If it has `[[variants]]`, it gives one language for each, with every `{{key}}` in the
//! file replaced by that variant's value, or by the one in `[texts]`, which all variants share.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::{Table, Value};
use wasmjudge_core::pack::Pin;
use wasmjudge_core::{Digest, Fault, Language};

/// Where several share an extension, the first is the default.
const FILES: &[&str] = &[
    // One entry for each language.
    concat!(
        include_str!("c.toml"),
        include_str!("c-family.toml"),
        include_str!("mistakes/c.toml"),
        include_str!("mistakes/c-family.toml")
    ),
    concat!(
        include_str!("cpp.toml"),
        include_str!("c-family.toml"),
        include_str!("mistakes/cpp.toml"),
        include_str!("mistakes/c-family.toml")
    ),
    concat!(include_str!("java.toml"), include_str!("mistakes/java.toml")),
    concat!(include_str!("python.toml"), include_str!("mistakes/python.toml")),
    concat!(
        include_str!("javascript.toml"),
        include_str!("javascript-family.toml"),
        include_str!("mistakes/javascript.toml")
    ),
    concat!(
        include_str!("typescript.toml"),
        include_str!("javascript-family.toml"),
        include_str!("mistakes/javascript.toml")
    ),
    include_str!("wasm.toml"),
    include_str!("rust.toml"),
];

/// Every language that any host can judge.
pub fn languages() -> &'static [Language] {
    let all = with_local_compilers();
    &all[..all.partition_point(|language| language.local_compiler.is_empty())]
}

/// Those, and after them the languages that only the user's own compiler can build.
pub fn with_local_compilers() -> &'static [Language] {
    static ALL: LazyLock<Vec<Language>> = LazyLock::new(|| {
        let mut all: Vec<_> = FILES.iter().flat_map(|file| read(file).expect("language files are valid")).collect();
        all.sort_by_key(|language| !language.local_compiler.is_empty());
        all
    });
    &ALL
}

/// The name of a source file's language, if packages use it and no host judges it.
pub fn foreign_language(extension: &str) -> Option<&'static str> {
    static BY_NAME: LazyLock<BTreeMap<String, Vec<String>>> =
        LazyLock::new(|| toml::from_str(include_str!("foreign.toml")).expect("the list is valid"));
    let is_meant = |known: &String| known.eq_ignore_ascii_case(extension);
    BY_NAME.iter().find(|(_, extensions)| extensions.iter().any(is_meant)).map(|(name, _)| name.as_str())
}

/// The hash that a pack must have.
pub fn pin(name: &str) -> Result<Pin, Fault> {
    static PINS: LazyLock<BTreeMap<String, Digest>> = LazyLock::new(|| {
        toml::from_str(include_str!(concat!(env!("OUT_DIR"), "/pins.toml"))).expect("a pin file holds a SHA-256 hash")
    });
    let sha256 = *PINS.get(name).ok_or_else(|| Fault::new(format!("there is no pack named {name:?}")))?;
    Ok(Pin { name: name.into(), sha256 })
}

#[derive(Deserialize)]
struct Outline {
    #[serde(default)]
    packs: Vec<String>,
    #[serde(default)]
    texts: BTreeMap<String, String>,
    variants: Option<Vec<BTreeMap<String, String>>>,
}

fn read(file: &str) -> Result<Vec<Language>, Box<dyn Error>> {
    // A language's text reaches reports, so it must not depend on how git checked the file out.
    let file = file.replace("\r\n", "\n");
    let Outline { texts, variants, .. } = toml::from_str(&file)?;
    let fill_in = |variant: BTreeMap<String, String>| {
        variant
            .iter()
            .chain(&texts)
            .fold(file.clone(), |text, (key, value)| text.replace(&["{{", key, "}}"].concat(), value))
    };
    let variants = variants.unwrap_or_else(|| vec![BTreeMap::new()]);
    variants.into_iter().map(|variant| read_variant(&fill_in(variant))).collect()
}

fn read_variant(text: &str) -> Result<Language, Box<dyn Error>> {
    let mut table: Table = text.parse()?;
    let Outline { packs, .. } = table.clone().try_into()?;
    let pins: Vec<_> = packs.iter().map(|name| pin(name)).collect::<Result<_, _>>()?;
    table.retain(|key, _| !["variants", "texts"].contains(&key));
    table.insert("packs".into(), Value::try_from(pins)?);
    Ok(table.try_into()?)
}
