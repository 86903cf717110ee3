//! CodeRunner's questions in a Moodle XML export. Each is converted to the files of our own format.
//!
//! One file holds many problems, so each has a path of its own below it, as `quiz.xml/sum-of-squares`.

mod question;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use question::Question;
use roxmltree::Document;
use wasmjudge_core::{Digest, text};

use crate::error::{FormatError, Result};
use crate::recipe::lock;
use crate::store::Store;

const MOST_BYTES: u64 = 256 << 20;
const LONGEST_ID: usize = 60;

/// Each question's id, with its files or the reason to refuse it.
type Quiz = Vec<(String, Result<BTreeMap<String, Bytes>>)>;

/// Whether a file is an export with any of CodeRunner's questions.
pub(crate) fn is_quiz(path: &Path) -> bool {
    is_xml(path) && read(path).is_ok_and(|xml| xml.contains("<coderunnertype>"))
}

/// Whether a path is that of a question in an export, and so is not on the disk.
pub fn is_question(path: &Path) -> bool {
    path.parent().is_some_and(is_xml)
}

pub(crate) fn questions_in(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(convert(path)?.iter().map(|(id, _)| path.join(id)).collect())
}

/// The files of a question, or of an export's only one. Any other path gives nothing.
pub(crate) fn open(path: &Path) -> Result<Option<Store>> {
    let Some(file) = [Some(path), path.parent()].into_iter().flatten().find(|path| is_xml(path)) else {
        return Ok(None);
    };
    let quiz = convert(file)?;
    match quiz.iter().find(|(id, _)| file.join(id) == path || (file == path && quiz.len() == 1)) {
        Some((_, files)) => Ok(Some(Store::of_files(files.clone()?))),
        None => {
            let example = quiz.first().map(|(id, _)| format!(". Name one, as {}", file.join(id).display()));
            Err(FormatError::invalid(
                "",
                format!("the export has {} questions of CodeRunner's{}", quiz.len(), example.unwrap_or_default()),
            ))
        }
    }
}

/// Writes a question into a folder, as a problem in our own format.
pub fn write_question(path: &Path, folder: &Path) -> Result<()> {
    let store =
        open(path).and_then(|store| store.ok_or_else(|| FormatError::invalid("", "is not in a Moodle XML export")));
    store.and_then(|store| store.copy_to(folder, MOST_BYTES)).map(drop).map_err(|error| error.within(path.display()))
}

pub(crate) fn is_xml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")) && path.is_file()
}

fn read(path: &Path) -> Result<String> {
    let failed = |error| FormatError::io("", error);
    if path.metadata().map_err(failed)?.len() > MOST_BYTES {
        return Err(FormatError::invalid("", format!("an export may have {} MiB", MOST_BYTES >> 20)));
    }
    let decoded = text::decode(&fs::read(path).map_err(failed)?.into());
    let decoded = decoded.ok_or_else(|| FormatError::invalid("", "is not valid text: save it as UTF-8"))?;
    Ok(String::from_utf8_lossy(&decoded).into_owned())
}

/// Its questions are opened one after another, so the latest export is kept.
fn convert(path: &Path) -> Result<Arc<Quiz>> {
    static LATEST: Mutex<Option<(Digest, Arc<Quiz>)>> = Mutex::new(None);
    let xml = read(path)?;
    let digest = Digest::of(xml.as_bytes());
    if let Some((_, quiz)) = lock(&LATEST).as_ref().filter(|(known, _)| *known == digest) {
        return Ok(quiz.clone());
    }
    let document = Document::parse(xml.trim_start()).map_err(|error| FormatError::invalid("", error))?;
    let (mut quiz, mut uses) = (Quiz::new(), BTreeMap::<_, u32>::new());
    for question in document.root_element().children().filter_map(Question::at) {
        let id = id_from(question.name());
        let count = uses.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
        quiz.push((if *count == 1 { id } else { format!("{id}_{count}") }, question.files()));
    }
    Ok(lock(&LATEST).insert((digest, quiz.into())).1.clone())
}

fn id_from(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "question".into() } else { format!("{:.LONGEST_ID$}", words.join("-")) }
}
