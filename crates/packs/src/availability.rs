//! Which languages this machine can get. Java's packs are the only ones that need a client which most machines lack.

use std::sync::LazyLock;

use wasmjudge_core::Language;
use wasmjudge_languages::languages;

use crate::Store;
use crate::builder::conda;

/// What to tell someone whose machine cannot get Java.
pub const JAVA_LEFT_OUT: &str = "Java is left out. To add it, install micromamba, mamba or conda, or import its packs \
                                 with `wasmjudge pack import`.";

impl Store {
    /// Whether Java's packs are neither here nor can be built.
    pub fn lacks_java(&self) -> bool {
        let mut packs = languages().iter().filter(|language| language.has_classes()).flat_map(|java| &java.packs);
        !packs.all(|pin| self.has(pin)) && conda::client().is_none()
    }

    /// Every language, but for Java if this machine lacks it and it is not among the ids that are `asked_for`.
    /// If it is, the attempt to build its packs says what is missing.
    pub fn languages<'a>(&self, mut asked_for: impl Iterator<Item = &'a str>) -> &'static [Language] {
        static OTHERS: LazyLock<Vec<Language>> =
            LazyLock::new(|| languages().iter().filter(|language| !language.has_classes()).cloned().collect());
        let is_java = |id: &str| Language::find(languages(), id).is_ok_and(Language::has_classes);
        if asked_for.any(is_java) || !self.lacks_java() { languages() } else { &OTHERS }
    }
}
