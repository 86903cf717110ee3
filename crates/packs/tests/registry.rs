//! The languages and the store, with no pack built.

use std::collections::BTreeSet;

use wasmjudge_core::Language;
use wasmjudge_packs::{Store, foreign_language, languages, pins, with_local_compilers};

#[test]
fn every_language_names_packs_that_have_a_recipe() {
    let used: BTreeSet<_> =
        with_local_compilers().iter().flat_map(|language| &language.packs).map(|pin| pin.sha256).collect();
    assert_eq!(used, pins().iter().map(|pin| pin.sha256).collect());
    for language in languages() {
        let tools =
            language.compile.iter().map(|step| &step.tool).chain(&language.run.interpreter).chain(&language.run.base);
        let has_pack = |name: &String| language.packs.iter().any(|pin| pin.name == *name);
        tools.for_each(|tool| assert!(has_pack(tool), "{} lacks the {tool} pack", language.id));
    }
}

#[test]
fn no_name_means_two_languages() {
    let ids: BTreeSet<_> = with_local_compilers().iter().map(|language| &language.id).collect();
    assert_eq!(ids.len(), with_local_compilers().len());
    for language in languages() {
        let is_family = |found: Option<&Language>| found.is_some_and(|found| found.id == language.family());
        assert!(is_family(Language::of_file(languages(), &language.main)), "{}", language.id);
        assert_eq!(language.extensions.iter().find_map(|extension| foreign_language(extension)), None);
        for (judge, aliases) in &language.aliases {
            assert!(
                aliases.iter().all(|alias| is_family(Language::by_alias(languages(), judge, alias))),
                "{aliases:?}"
            );
        }
    }
}

#[test]
fn a_store_takes_no_pack_but_the_pinned_ones() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path(), |_| ());
    assert!(store.import(b"not a pack").unwrap_err().to_string().contains("is that of no pack"));
    assert!(pins().iter().all(|pin| store.size(pin).is_none()));
}
