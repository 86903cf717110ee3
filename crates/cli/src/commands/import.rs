//! `wasmjudge import`: a folder in our own format for each CodeRunner question of a Moodle export.

use std::path::PathBuf;

use anyhow::ensure;
use wasmjudge_formats::{discover, is_question, write_question};

use crate::Status;
use crate::terminal::{self, YELLOW, escape};

#[derive(clap::Args)]
pub struct Args {
    /// A question bank, exported in the Moodle XML format
    export: PathBuf,
    /// The folder of problems to add to
    folder: PathBuf,
}

pub fn run(Args { export, folder }: Args) -> anyhow::Result<Status> {
    let questions = if export.is_file() { discover(&export)? } else { Vec::new() };
    let is_export = questions.first().is_some_and(|first| is_question(first));
    ensure!(is_export, "{} is not a Moodle XML export with questions of CodeRunner's", export.display());
    let mut status = Status::Passed;
    for question in questions {
        let target = folder.join(question.file_name().unwrap_or_default());
        let written = match target.exists() {
            true => Err(format!("{} is there already", target.display())),
            false => write_question(&question, &target).map_err(|error| error.to_string()),
        };
        match written {
            Ok(()) => terminal::print(escape(&format!("Made {}\n", target.display()))),
            Err(why) => {
                terminal::print(format_args!("{YELLOW}Left out{YELLOW:#} {}\n", escape(&why)));
                status = Status::Failed;
            }
        }
    }
    Ok(status)
}
