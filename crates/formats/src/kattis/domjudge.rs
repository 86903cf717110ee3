//! `domjudge-problem.ini`, which DOMjudge reads beside `problem.yaml` or in its place.

use crate::error::{FormatError, Result};
use crate::store::Store;

pub(super) const FILE: &str = "domjudge-problem.ini";

pub(super) fn setting(store: &Store, key: &str) -> Result<Option<String>> {
    let text = if store.is_file(FILE) { store.text(FILE)? } else { String::new() };
    let entry = text.lines().filter_map(|line| line.split_once('=')).rfind(|(own, _)| own.trim() == key);
    Ok(entry.map(|(_, value)| value.trim().trim_matches(['"', '\'']).into()))
}

/// These keys name scripts that live on a DOMjudge server. A package's own validator takes the place of one.
pub(super) fn refuse_scripts(store: &Store, has_validator: bool, is_interactive: bool) -> Result<()> {
    for (key, usual, is_replaced) in
        [("special_compare", "compare", has_validator), ("special_run", "run", is_interactive)]
    {
        if let Some(name) = setting(store, key)?.filter(|name| !is_replaced && !name.is_empty() && name != usual) {
            let feature = format!("`{key} = {name}`, a script that is on the DOMjudge server and not in the package");
            return Err(FormatError::unsupported(FILE, feature));
        }
    }
    Ok(())
}
