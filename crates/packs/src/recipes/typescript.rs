//! Sucrase, which turns TypeScript into JavaScript. The pack has no module: the JavaScript pack runs its files.

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;

use crate::builder::{Client, PackBuilder, Source, assets, file, folder, mounted, patch};

const SUCRASE: Source = Source {
    name: "Sucrase 3.35",
    client: Client::Npm("sucrase@3.35.1"),
    upstream: None,
    inner: None,
    keep: &[
        "LICENSE",
        "dist/CJSImportProcessor.js",
        "dist/HelperManager.js",
        "dist/NameManager.js",
        "dist/TokenProcessor.js",
        "dist/identifyShadowedGlobals.js",
        "dist/index.js",
        "dist/parser/",
        "dist/transformers/",
        "dist/util/",
    ],
    sha256: "6cf346d6cd6a2ddbc0d96249dbae03ce32e560cae91f237320298a13e6f2be36",
};

/// Source maps, a listing of tokens and the checking of options are not used, and would need other packages.
const REPLACED: [(&str, &str); 3] =
    [("computeSourceMap.js", ""), ("util/formatTokens.js", ""), ("Options.js", "exports.validateOptions = () => {};")];

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let package = builder.fetch(&SUCRASE)?;
    let mut sucrase = folder(&package, "dist");
    sucrase.extend(REPLACED);
    // Fields are set in the constructor, after parameter properties, as `tsc` does for targets before ES2022.
    let keeps_fields = "this.disableESTransforms = Boolean(options.disableESTransforms)";
    patch(&mut sucrase, "transformers/RootTransformer.js", keeps_fields, "this.disableESTransforms = false")?;
    let mut tool = assets!("typescript": "strip-types.js");
    tool.overlay(&mounted(&sucrase, "sucrase"));
    let mut files = mounted(&tool, "usr/lib/typescript");
    files.insert("licenses/sucrase/LICENSE", file(&package, "LICENSE")?);
    Ok(Pack { files, ..Pack::default() })
}
