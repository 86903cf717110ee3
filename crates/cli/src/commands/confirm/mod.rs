//! `wasmjudge confirm`: judges handed-in work, and checks receipts.

mod confirmer;
mod handed_in;
mod platforms;
mod table;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use confirmer::{Confirmation, Confirmer};
use serde_json::json;
use wasmjudge_core::submission::Agreement;
use wasmjudge_server::receipt::PublicKey;
use wasmjudge_server::spreadsheet::{self, BYTE_ORDER_MARK};

use crate::Status;
use crate::terminal::{self, GREEN, RED, YELLOW, escape, verdict_style};

#[derive(clap::Args)]
pub struct Args {
    /// A submission file, a receipt or a source file. Or a folder or zip of them, as a course platform exports it
    path: PathBuf,
    /// The problem to judge submissions on, or a folder of problems
    #[arg(long, value_name = "PATH")]
    problem: Option<PathBuf>,
    /// The server's public key, which checks receipts: its receipt.pub, or the 64 digits in it
    #[arg(long)]
    key: Option<String>,
    /// What to write; as text, a folder gives a table in CSV
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write a folder's table to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub async fn run(args: Args) -> anyhow::Result<Status> {
    let key = args.key.as_deref().map(read_key).transpose()?;
    let mut confirmer = Confirmer::new(args.problem.as_deref(), key)?;
    if !args.path.is_dir() && !handed_in::is_zip(&args.path) {
        ensure!(args.output.is_none(), "--output is for the table of a folder, and {} is none", args.path.display());
        let confirmation = confirmer.confirm(&args.path).await.with_context(|| args.path.display().to_string())?;
        terminal::print(match args.format {
            Format::Text => describe(&confirmation),
            Format::Json => format!("{:#}\n", to_json(&confirmation)),
        });
        return Ok(confirmation.status());
    }
    let rows = table::confirm(&args.path, &mut confirmer).await?;
    let (mark, text) = match args.format {
        Format::Text => (BYTE_ORDER_MARK, spreadsheet::csv(table::cells(&rows))),
        Format::Json => ("", format!("{:#}\n", rows.iter().map(table::Row::to_json).collect::<serde_json::Value>())),
    };
    match &args.output {
        Some(path) => {
            std::fs::write(path, [mark, &text].concat()).with_context(|| format!("cannot write {}", path.display()))?;
        }
        None => terminal::print(text),
    }
    Ok(rows.iter().map(table::Row::status).max().unwrap_or(Status::Passed))
}

fn read_key(given: &str) -> anyhow::Result<PublicKey> {
    let from_file = || PublicKey::parse(str::from_utf8(&confirmer::read_text(given.as_ref()).ok()?).ok()?);
    let key = PublicKey::parse(given).or_else(from_file);
    key.with_context(|| format!("{given} is neither a public key of 64 hexadecimal digits nor a file that holds one"))
}

fn describe(confirmation: &Confirmation) -> String {
    let verdict = |verdict| format!("{0}{verdict}{0:#}", verdict_style(verdict));
    match confirmation {
        Confirmation::Judged { report, agreement, .. } => {
            let claim = match agreement {
                None => String::new(),
                Some(Agreement::Agrees) => format!("{GREEN}The claim agrees.{GREEN:#}\n"),
                Some(Agreement::OutOfDate(why)) => {
                    format!("{YELLOW}The claim is out of date{YELLOW:#}: {}\n", escape(why))
                }
                Some(Agreement::Differs(how)) => format!("{RED}The claim does not agree{RED:#}: {}\n", escape(how)),
            };
            format!("{} {}\n{claim}", verdict(report.verdict), escape(&report.summary))
        }
        Confirmation::Genuine(facts) => format!(
            "{GREEN}The receipt is genuine.{GREEN:#}\n{} got {}{} on {} in {}, submitted at {}.\nJudged at {}.\nSource: SHA-256 {}\n",
            escape(facts.student.as_deref().unwrap_or("Someone without a code")),
            verdict(facts.verdict),
            spreadsheet::cell(facts.score.map(|score| format!(" and {} points", spreadsheet::points(score)))),
            escape(&facts.problem),
            escape(&facts.language),
            escape(&facts.submitted_at),
            escape(&facts.judged_at),
            spreadsheet::cell(facts.source_sha256),
        ),
        Confirmation::Forged(error) => {
            format!("{RED}The receipt is not genuine{RED:#}: {}\n", escape(&error.to_string()))
        }
    }
}

fn to_json(confirmation: &Confirmation) -> serde_json::Value {
    match confirmation {
        Confirmation::Judged { problem, report, agreement } => {
            let agrees = agreement.as_ref().map(|agreement| *agreement == Agreement::Agrees);
            json!({ "problem": problem, "report": report, "agrees": agrees, "agreement": agreement })
        }
        Confirmation::Genuine(facts) => json!({ "genuine": true, "receipt": facts }),
        Confirmation::Forged(error) => json!({ "genuine": false, "reason": error.to_string() }),
    }
}
