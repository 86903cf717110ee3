//! Files that come with a statement for solvers to download, such as a testing tool.

use ammonia::clean_text;

use crate::statement::Statement;
use crate::store::{Store, file_name};

/// For all of them together, since a page loads them with the statement.
const MOST_BYTES: usize = 16 << 20;

/// Adds a list of links to the statement, and the files to its assets.
pub(crate) fn offer(store: &Store, paths: &[String], statement: &mut Statement) {
    let (mut links, mut room) = (String::new(), MOST_BYTES);
    for (path, number) in paths.iter().zip(1..) {
        let contents = match store.read(path) {
            Ok(contents) if contents.len() <= room => contents,
            Ok(_) => {
                statement
                    .warnings
                    .push(format!("left out {path}: attachments may have {} MiB in all", MOST_BYTES >> 20));
                continue;
            }
            Err(error) => {
                statement.warnings.push(format!("left out an attachment: {error}"));
                continue;
            }
        };
        room -= contents.len();
        // With no extension it is never shown, only saved, and no picture can have its name.
        let asset = format!("attachment-{number}");
        let label = path.split_once('/').map_or(path.as_str(), |(_, inner)| inner);
        let (label, saved_as) = (clean_text(label), clean_text(file_name(path)));
        links += &format!("<li><a href=\"{asset}\" download=\"{saved_as}\">{label}</a></li>");
        statement.assets.push((asset, contents));
    }
    if !links.is_empty() {
        statement.html += &format!("<h2>Attachments</h2><ul>{links}</ul>");
    }
}
