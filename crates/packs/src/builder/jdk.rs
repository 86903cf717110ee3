//! OpenJDK: its class files, and its own tools, which are the only ones that a recipe runs outside the sandbox.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use walkdir::WalkDir;
use wasmjudge_core::Fault;
use wasmjudge_core::wasi::Tree;

use super::client_process::Attempt;
use super::{Client, PackBuilder, Source, conda, digest, folder, mounted};
use crate::disk;

const CLASSES: Source = Source {
    name: "OpenJDK 21",
    client: Client::CondaJdk("openjdk=21.0.10=ha668962_0"),
    upstream: None,
    inner: None,
    keep: &["java.", "jdk."],
    sha256: "79b801bb91a840d3d90a587547749163bc8d5956f5aa046bb7277caedaaedc7e",
};
/// The same version for this machine. Its javac writes the same class files on every platform.
const TOOLS: &str = "openjdk=21.0.10";
/// Where a package puts them.
const TOOL_FOLDER: &str = if cfg!(windows) { "Library/lib/jvm/bin" } else { "lib/jvm/bin" };
/// The user's own settings, which must not reach a pack.
const SETTINGS: [&str; 5] =
    ["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVAC_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/// The GPL asks that whoever is given the packs is told this.
const WHERE_THE_SOURCE_IS: &str = "\
The Java packs hold parts of OpenJDK 21.0.10, under the GNU General Public License, version 2, with the Classpath
Exception. They were compiled from the class files of conda-forge's package openjdk 21.0.10 (build ha668962_0).

The source of OpenJDK is at https://github.com/openjdk/jdk21u, under the tag jdk-21.0.10+7.
The classes that wasmjudge replaces or adds, and the steps that build the packs, are in the folder crates/packs of the
source of wasmjudge.
";

/// The JDK that the Java packs are made from.
pub struct Jdk<'a> {
    /// `MODULE/PATH.class` for each module, and their notices under `legal/MODULE`.
    pub files: Tree,
    builder: &'a PackBuilder<'a>,
}

impl PackBuilder<'_> {
    /// The JDK, fetched if it is not yet here.
    pub fn jdk(&self) -> Result<Jdk<'_>, Fault> {
        Ok(Jdk { files: self.fetch(&CLASSES)?, builder: self })
    }
}

impl Jdk<'_> {
    /// Its notices and where its source is, under `licenses`, for a pack that holds any of it.
    pub fn notices(&self) -> Tree {
        let mut notices = folder(&self.files, "legal/java.base");
        notices.insert("SOURCE", WHERE_THE_SOURCE_IS);
        mounted(&notices, "licenses/openjdk")
    }

    /// Runs `javac` or `java` in a folder that holds `files`. It gives what is then in `out`, by its path from there.
    pub fn run(&self, tool: &str, args: &[&str], files: &Tree) -> Result<Tree, Fault> {
        self.builder.remembered(&("jdk", TOOLS, tool, args, digest(files)), || {
            let mut command = Command::new(self.tools()?.join(tool).with_extension(env::consts::EXE_EXTENSION));
            SETTINGS.iter().for_each(|name| _ = command.env_remove(name));
            let scratch = tempfile::tempdir_in(self.folder()).map_err(Fault::new)?;
            lay_out(files, scratch.path()).map_err(Fault::new)?;
            let ended = Attempt { scratch: scratch.path(), cancel: &self.builder.cancel }.execute(command.args(args));
            self.builder.cancel.check()?;
            ended.map_err(Fault::new)?.map_err(|said| Fault::new(format!("{tool} failed:\n{said}")))?;
            gather(&scratch.path().join("out")).map_err(Fault::new)
        })
    }

    fn folder(&self) -> PathBuf {
        self.builder.folder.join("tools")
    }

    /// The folder of the native tools, which are installed on first use.
    fn tools(&self) -> Result<PathBuf, Fault> {
        let prefix = self.folder().join(TOOLS.replace(['=', '.'], "-"));
        // An installation cannot be moved into place, so a file beside it says that it is whole.
        let is_whole = prefix.with_extension("whole");
        let waiting = || self.builder.step("waiting for another download of the JDK's tools");
        let _lock = disk::lock(&prefix.with_extension("lock"), waiting)?;
        if !(is_whole.exists() && prefix.exists()) {
            self.builder.step("fetching the JDK's tools");
            _ = fs::remove_file(&is_whole);
            _ = fs::remove_dir_all(&prefix);
            let scratch = tempfile::tempdir_in(self.folder()).map_err(Fault::new)?;
            let attempt = Attempt { scratch: scratch.path(), cancel: &self.builder.cancel };
            let installed = conda::install(TOOLS, &prefix, &attempt);
            self.builder.cancel.check()?;
            installed.map_err(|error| Fault::new(format!("cannot install {TOOLS}: {error}")))?;
            disk::write(&is_whole, &[])?;
        }
        Ok(prefix.join(TOOL_FOLDER))
    }
}

fn lay_out(files: &Tree, folder: &Path) -> io::Result<()> {
    for (name, contents) in files.files() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, contents)?;
    }
    fs::create_dir_all(folder.join("out"))
}

fn gather(folder: &Path) -> io::Result<Tree> {
    let mut tree = Tree::default();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if let Some(name) = path.strip_prefix(folder).ok().filter(|_| path.is_file()) {
            tree.insert(&name.to_string_lossy().replace('\\', "/"), fs::read(&path)?);
        }
    }
    Ok(tree)
}
