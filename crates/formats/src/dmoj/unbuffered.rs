//! Output that needs no flush, which DMOJ gives to interactors and, if asked, to submissions.
//!
//! A small file is added to the program. JavaScript needs none, since it flushes before it reads.

use bytes::Bytes;
use wasmjudge_core::Language;
use wasmjudge_core::problem::{Bundle, Include};
use wasmjudge_languages::languages;

use crate::Package;
use crate::recipe::lock;
use crate::yaml::Yaml;

/// By language family, the name of the file and its contents.
const ADDED: [(&str, &str, &str); 3] = [
    ("c", "unbuffered.c", include_str!("unbuffered.c")),
    ("cpp", "unbuffered.cpp", include_str!("unbuffered.c")),
    ("python", "unbuffered.py", include_str!("unbuffered.py")),
];
/// The file that the one for Python runs.
const PYTHON_MAIN: &str = "main.py";

pub(super) fn apply(package: &mut Package, yaml: &Yaml) {
    let Package { problem, generated, .. } = package;
    let Some(interactor) = problem.interactor.as_mut() else { return };
    let for_interactor = yaml.get("interactive").get("unbuffered");
    let is_for_interactor = !for_interactor.exists() || for_interactor.is_set();
    let interactor_family = Language::find(languages(), &interactor.program.language).map(Language::family).ok();
    for (family, name, contents) in ADDED {
        // No package can have this path.
        let path = format!("/supplied/{name}");
        lock(generated).insert(path.clone(), Bytes::from(contents.replace('\r', "")));
        let is_launcher = family == "python";
        let include = Include {
            files: [(name.into(), path)].into(),
            driver: is_launcher.then(|| name.into()),
            submission: is_launcher.then(|| PYTHON_MAIN.into()),
        };
        if is_for_interactor && interactor_family == Some(family) {
            add_to(&mut interactor.program, include.clone());
        }
        if yaml.get("unbuffered").is_set() {
            problem.includes.insert(family.into(), include);
        }
    }
}

fn add_to(program: &mut Bundle, Include { files, driver, submission }: Include) {
    if let Some((driver, known_as)) = driver.zip(submission) {
        let source = program.files.remove(&program.main);
        program.files.extend(source.map(|path| (known_as, path)));
        program.main = driver;
    }
    program.files.extend(files);
}
