//! Statements in Markdown, HTML, LaTeX, plain text or PDF, as HTML that is safe to put in a page.
//!
//! Each notation is first turned into untrusted HTML, and all of it then takes the same way through [`layout`] and
//! [`sanitise`]. The result has no script, no inline style and no address that a browser would load from another site.
//! The page shows the title and the samples itself, so they are left out.

mod assets;
mod html;
mod latex;
mod layout;
mod markdown;
mod markup;
mod maths;
mod sanitise;

use bytes::Bytes;
use wasmjudge_core::text;

use assets::Assets;

/// The most text of a statement, with the files that it includes.
const MOST_TEXT: usize = 2 << 20;
/// The most HTML that a statement may become.
const MOST_HTML: usize = 16 << 20;
/// How deep elements, groups and environments may nest.
const MOST_DEPTH: usize = 100;
const MOST_WARNINGS: usize = 20;

/// A statement, ready for a page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statement {
    /// Sanitised HTML with MathML. Its headings start at `h2`.
    pub html: String,
    /// Images and PDFs, by the names that `html` uses: plain file names, safe in an address and on any disk.
    pub assets: Vec<(String, Bytes)>,
    /// The name of the asset that is the statement, if it is a PDF.
    pub pdf: Option<String>,
    /// The title that the statement gives itself, which `html` leaves out.
    pub title: Option<String>,
    /// What could not be shown as the author meant it, such as a missing image.
    pub warnings: Vec<String>,
}

/// Why a statement cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the statement {path} {reason}")]
pub struct StatementError {
    /// Its path in the package.
    pub path: String,
    /// What is wrong with it.
    pub reason: Reason,
}

/// What is wrong with a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Reason {
    #[error("cannot be read")]
    Unreadable,
    #[error("is not a .md, .html, .tex, .txt or .pdf file")]
    UnknownKind,
    #[error("is not valid text; save it as UTF-8")]
    NotText,
    #[error("has more than {} MiB of text", MOST_TEXT >> 20)]
    TooLong,
    #[error("is too large once its formulas, images and included files are put in")]
    TooLarge,
    #[error("nests more than {MOST_DEPTH} levels deep")]
    TooDeep,
    #[error("has a tag or a comment of thousands of words; is its `>` missing?")]
    TagTooLong,
    #[error("has a macro or an \\input that expands without end")]
    EndlessExpansion,
}

/// Renders the statement at `path`, whose extension says what it is written in. `read` takes paths in the package.
pub fn render(path: &str, read: &dyn Fn(&str) -> Option<Bytes>) -> Result<Statement, StatementError> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let source = Source { folder, read, warnings: Vec::new() };
    render_file(name, source).map_err(|reason| StatementError { path: path.into(), reason })
}

fn render_file(name: &str, mut source: Source) -> Result<Statement, Reason> {
    let mut assets = Assets::default();
    let untrusted = match extension(name).as_str() {
        "md" | "markdown" => markdown::to_html(&source.text(name)?, &mut source)?,
        "html" | "htm" => html::to_html(&source.text(name)?, &mut source)?,
        "tex" => latex::to_html(&source.text(name)?, &mut source)?,
        "txt" => format!("<pre class=\"plain\">{}</pre>", markup::escape(source.text(name)?.trim_end())),
        "pdf" => {
            let pdf = assets.publish(name, &source).ok_or(Reason::Unreadable)?;
            return Ok(Statement { pdf: Some(pdf.to_string()), assets: assets.into_files(), ..Statement::default() });
        }
        _ => return Err(Reason::UnknownKind),
    };
    let (title, arranged) = layout::arrange(&untrusted, &mut assets, &mut source)?;
    let html = sanitise::clean(&arranged);
    Ok(Statement { html, assets: assets.into_files(), pdf: None, title, warnings: source.warnings })
}

/// In lower case, and empty if there is none.
fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// The package as a statement sees it.
struct Source<'a> {
    folder: &'a str,
    read: &'a dyn Fn(&str) -> Option<Bytes>,
    warnings: Vec<String>,
}

impl Source<'_> {
    /// The package path of a name that is relative to the statement, unless it leads out of the package.
    fn resolve(&self, name: &str) -> Option<String> {
        let mut parts = Vec::new();
        for part in self.folder.split('/').chain(name.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        Some(parts.join("/"))
    }

    fn bytes(&self, name: &str) -> Option<Bytes> {
        (self.read)(&self.resolve(name)?)
    }

    fn text(&self, name: &str) -> Result<String, Reason> {
        let bytes = self.bytes(name).ok_or(Reason::Unreadable)?;
        if bytes.len() > MOST_TEXT {
            return Err(Reason::TooLong);
        }
        let decoded = text::decode(&bytes).ok_or(Reason::NotText)?;
        Ok(String::from_utf8_lossy(&text::unix_newlines(&decoded)).into_owned())
    }

    /// Notes a flaw, such as "unknown command", with the start of the text that has it.
    fn warn(&mut self, flaw: &str, culprit: &str) {
        if self.warnings.len() < MOST_WARNINGS {
            let culprit: String = culprit.chars().take(80).collect();
            let warning = format!("{flaw} {}", text::quote(culprit.as_bytes()));
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}
