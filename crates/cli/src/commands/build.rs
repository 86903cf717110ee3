//! `wasmjudge build`: a static site from a folder of problems.

use std::path::PathBuf;

use indicatif::DecimalBytes;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use unicode_width::UnicodeWidthStr;
use wasmjudge_packs::JAVA_LEFT_OUT;
use wasmjudge_site::course::CourseSection;
use wasmjudge_site::{Options, Published, Summary};

use crate::terminal::{self, BOLD, YELLOW};
use crate::{Status, host};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of problems, with an optional site.toml
    problems: PathBuf,
    /// The folder to write: a new one, or an earlier site
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Publish secret cases too, so that anyone can read them
    #[arg(long)]
    publish_secret: bool,
    /// Publish assignments that have not opened yet, for a preview
    #[arg(long)]
    publish_unopened: bool,
    /// The address of a wasmjudge server to submit to, instead of that in site.toml
    #[arg(long, value_name = "URL")]
    server: Option<String>,
}

pub fn run(Args { problems, output, publish_secret, publish_unopened, server }: Args) -> anyhow::Result<Status> {
    let options = Options { publish_secret, publish_unopened, server, ..Options::default() };
    let summary = wasmjudge_site::build(&problems, &output, &options, &host::store()?)?;
    let folder = terminal::escape(&output.display().to_string());
    terminal::print(format_args!("{BOLD}Published {} in {folder}{BOLD:#}\n", count(summary.problems.len(), "problem")));
    let width = summary.problems.iter().map(|problem| problem.id.width()).max().unwrap_or(0);
    for problem in &summary.problems {
        let gap = " ".repeat(width - problem.id.width());
        let size = DecimalBytes(problem.size).to_string();
        terminal::print(terminal::escape(&format!("  {}{gap}  {size:>9}  {}\n", problem.id, contents(problem))));
    }
    summary.unopened.iter().for_each(|section| terminal::print(terminal::escape(&left_out(section))));
    let language = |(name, size): &(String, u64)| match size {
        0 => name.clone(),
        _ => format!("{name} ({})", DecimalBytes(*size)),
    };
    let languages: Vec<_> = summary.languages.iter().map(language).collect();
    terminal::print(format_args!("Languages, each downloaded when first used: {}\n", languages.join(", ")));
    if let Some(server) = &summary.server {
        terminal::print(format_args!("Submissions go to {}\n", terminal::escape(server)));
    }
    notes(&summary).iter().for_each(|note| terminal::print(format_args!("{YELLOW}note:{YELLOW:#} {note}\n")));
    Ok(Status::Passed)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn left_out(CourseSection { title, problems, terms, .. }: &CourseSection) -> String {
    let opens = Timestamp::from_second(terms.opens.unwrap_or_default()).unwrap_or_default();
    let opens = opens.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M %Z");
    let (title, ids) = (title.as_deref().unwrap_or_default(), problems.join(", "));
    format!("Left out {title} ({ids}), which opens on {opens}. Build again after that.\n")
}

fn contents(problem: &Published) -> String {
    let mut parts = vec![count(problem.cases, "case")];
    if problem.secret_cases > 0 {
        parts[0] += &format!(" ({} of them secret)", problem.secret_cases);
    }
    parts.extend(problem.programs.iter().cloned());
    let mut withheld = problem.withheld_programs.clone();
    withheld.extend((problem.withheld_cases > 0).then(|| count(problem.withheld_cases, "secret case")));
    let withheld = if withheld.is_empty() { String::new() } else { format!("; withheld: {}", withheld.join(", ")) };
    parts.join(", ") + &withheld
}

fn notes(summary: &Summary) -> Vec<String> {
    let ids = |applies: fn(&Published) -> bool| {
        let ids: Vec<_> = summary.problems.iter().filter(|problem| applies(problem)).map(|found| &*found.id).collect();
        (!ids.is_empty()).then(|| terminal::escape(&ids.join(", ")))
    };
    let scripts = ids(|problem| !problem.withheld_programs.is_empty()).map(|ids| {
        format!(
            "a browser cannot judge {ids}: a checker or interactor in a scripting language could only be published as \
             its source. Write it in C, C++ or Java, or put `publish_scripts = true` in site.toml."
        )
    });
    let unsolvable = ids(|problem| problem.withheld_cases > 0).filter(|_| summary.server.is_none()).map(|_| {
        "a problem with withheld cases counts as solved only once a server confirms it. Name one in site.toml, or \
         use --publish-secret for pure practice."
            .to_owned()
    });
    let unenforced = (summary.has_deadlines_or_limits && summary.server.is_none()).then(|| {
        "the site shows the deadlines, but only a server takes submissions and keeps marks. Name one in site.toml."
            .into()
    });
    let warnings = summary.problems.iter().flat_map(|problem| {
        problem.warnings.iter().map(|warning| terminal::escape(&format!("{}: {warning}", problem.id)))
    });
    let java = summary.leaves_out_java.then(|| JAVA_LEFT_OUT.into());
    warnings.chain([scripts, unsolvable, unenforced, java].into_iter().flatten()).collect()
}
