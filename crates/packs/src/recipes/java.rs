//! OpenJDK's library and its javac, each compiled to a module by `wasmjudge-java` and started from a snapshot.
//!
//! Our own classes, in `recipes/java`, replace what needs native code, reflection or the JDK's own files.

use std::collections::BTreeMap;
use std::{env, fs};

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;
use wasmjudge_java::{Base, Built};

use crate::builder::{Jdk, PackBuilder, all_assets, file, filtered, folder, mounted};

/// Where the core finds what it needs to link a program.
const INTERFACE: &str = "usr/java/interface";
const SIGNATURES: &str = "usr/java/signatures";
/// For whoever changes `library.txt`: it names a file to be given each use of what is cut.
const GAPS_FILE: &str = "WASMJUDGE_JAVA_GAPS";

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let (jdk, own) = (builder.jdk()?, own_sources());
    let classes = [modules(&jdk, &["java.base", "java.desktop"]), library(builder, &jdk, &own)?, testing(&jdk, &own)?];
    let built = base_module(builder, &classes, &text(&own, "library.txt")?, &Tree::default())?;
    let mut files = jdk.notices();
    files.insert(INTERFACE, built.interface);
    Ok(Pack { module: built.wasm.into(), files })
}

pub mod javac {
    use super::*;

    pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
        let (jdk, own) = (builder.jdk()?, own_sources());
        let (javac, library) = (modules(&jdk, &["java.compiler", "jdk.compiler"]), library(builder, &jdk, &own)?);
        let compiler =
            compile_into_base(&jdk, &folder(&own, "compiler"), &together(&[javac.clone(), library.clone()]))?;
        let mut files = jdk.notices();
        files.insert(SIGNATURES, signatures(&jdk, &own)?);
        // No program extends this module, so it has no API.
        let selection = text(&own, "library.txt")?.replace("\napi ", "\ninternal ") + &text(&own, "compiler.txt")?;
        let built =
            base_module(builder, &[modules(&jdk, &["java.base"]), javac, library, compiler], &selection, &files)?;
        Ok(Pack { module: built.wasm.into(), files })
    }

    fn signatures(jdk: &Jdk, own: &Tree) -> Result<bytes::Bytes, Fault> {
        let mut files = mounted(&together(&[jdk.files.clone(), mounted(&testing(jdk, own)?, "testing")]), "classes");
        files.overlay(&folder(own, "tools"));
        let exports = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED";
        file(&jdk.run("java", &[exports, "WriteSignatures.java", "out/signatures", "classes"], &files)?, "signatures")
    }
}

fn own_sources() -> Tree {
    all_assets!("recipes/java")
}

fn text(tree: &Tree, path: &str) -> Result<String, Fault> {
    Ok(String::from_utf8_lossy(&file(tree, path)?).into_owned())
}

/// Later trees hide the files of earlier ones.
fn together(trees: &[Tree]) -> Tree {
    trees.iter().flat_map(Tree::files).collect()
}

fn modules(jdk: &Jdk, names: &[&str]) -> Tree {
    let modules: Vec<_> = names.iter().map(|name| folder(&jdk.files, name)).collect();
    filtered(&together(&modules), |path| path != "module-info.class")
}

/// The runtime and our changes to the library, with tables of locales and time zones that the native JDK writes.
fn library(builder: &PackBuilder, jdk: &Jdk, own: &Tree) -> Result<Tree, Fault> {
    builder.step("compiling the runtime");
    let exports = "--add-exports=java.base/sun.util.locale.provider=ALL-UNNAMED";
    let writer = filtered(&folder(own, "tools"), |path| path == "WriteTables.java");
    let tables = jdk.run("java", &[exports, "WriteTables.java", "out"], &writer)?;
    compile_into_base(jdk, &together(&[folder(own, "library"), tables]), &Tree::default())
}

/// JUnit, AssertJ and what drivers need.
fn testing(jdk: &Jdk, own: &Tree) -> Result<Tree, Fault> {
    compile(jdk, &[], &folder(own, "testing"), &Tree::default())
}

/// Compiles sources as a part of `java.base`, together with these classes.
fn compile_into_base(jdk: &Jdk, sources: &Tree, classes: &Tree) -> Result<Tree, Fault> {
    compile(
        jdk,
        &["--patch-module=java.base=sources", "--limit-modules=java.base", "-XDstringConcat=inline"],
        sources,
        classes,
    )
}

fn compile(jdk: &Jdk, options: &[&str], sources: &Tree, classes: &Tree) -> Result<Tree, Fault> {
    let mut files = mounted(&together(&[classes.clone(), sources.clone()]), "sources");
    // A command line could not hold them all on every system.
    files.insert("list", String::from_iter(sources.files().iter().map(|(path, _)| format!("sources/{path}\n"))));
    jdk.run("javac", &[options, &["-nowarn", "-encoding", "UTF-8", "-d", "out", "@list"]].concat(), &files)
}

/// Its static initialisers can read `files`.
fn base_module(builder: &PackBuilder, classes: &[Tree], selection: &str, files: &Tree) -> Result<Built, Fault> {
    builder.step("compiling classes");
    let classes = BTreeMap::from_iter(classes.iter().flat_map(Tree::files));
    let mut base = Base::new(&classes, selection).map_err(Fault::new)?;
    if let Some(path) = env::var_os(GAPS_FILE) {
        fs::write(path, base.gaps().join("\n")).map_err(Fault::new)?;
    }
    let preparer = base.preparer().map_err(Fault::new)?;
    builder.step("taking the snapshot");
    let snapshot = builder.run(&preparer.into(), &["java"], &[], files)?.stdout;
    base.finish(&snapshot).map_err(Fault::new)
}
