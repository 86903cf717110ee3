//! The languages, read from their TOML files.
//!
//! A file holds the fields of [`Language`], except that `packs` lists names, whose pins are filled
//! in here. If it has `[[variants]]`, it gives one language for each, with every `{{key}}` in the
//! file replaced by that variant's value, or by the one in `[texts]`, which all variants share.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::{Table, Value};
use wasmjudge_core::Language;

use crate::recipes::Recipe;

/// Where several share an extension, the first is the default.
const FILES: &[&str] = &[
    // One line for each file.
    concat!(include_str!("../languages/c.toml"), include_str!("../languages/c-family.toml")),
    concat!(include_str!("../languages/cpp.toml"), include_str!("../languages/c-family.toml")),
    include_str!("../languages/python.toml"),
    include_str!("../languages/javascript.toml"),
    include_str!("../languages/wasm.toml"),
];

/// Every language that runs from packs.
pub fn languages() -> &'static [Language] {
    static ALL: LazyLock<Vec<Language>> =
        LazyLock::new(|| FILES.iter().flat_map(|file| read(file).expect("language files are valid")).collect());
    &ALL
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
    let pins: Vec<_> = packs.iter().map(|name| Recipe::named(name).map(Recipe::pin)).collect::<Result<_, _>>()?;
    table.retain(|key, _| !["variants", "texts"].contains(&key));
    table.insert("packs".into(), Value::try_from(pins)?);
    Ok(table.try_into()?)
}
