//! `wasmjudge test --watch`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use notify_debouncer_full::notify::RecursiveMode;
use notify_debouncer_full::{DebouncedEvent, new_debouncer};

use super::{Args, Format};
use crate::terminal::{self, DIM};
use crate::{Status, interrupt, program};

/// An editor saves a file in several steps, which all come within this time.
const QUIET: Duration = Duration::from_millis(80);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub async fn run(args: &Args) -> anyhow::Result<Status> {
    ensure!(!args.reads_standard_input(), "standard input can be read only once, so it cannot be watched");
    let mut targets = BTreeSet::new();
    loop {
        // Watching starts first, so that a save during the run is not missed.
        targets.extend(args.dependencies().iter().flat_map(|path| real_paths(path)));
        let (sender, events) = mpsc::channel();
        let mut watcher = new_debouncer(QUIET, None, sender)?;
        // An editor may replace a file instead of writing to it, which only its folder sees.
        let parents: BTreeSet<_> = targets.iter().filter_map(|target| target.parent()).collect();
        for parent in parents.into_iter().filter(|parent| parent.is_dir()) {
            watcher.watch(parent, RecursiveMode::NonRecursive)?;
        }
        for folder in targets.iter().filter(|target| target.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }

        if args.format == Format::Text && io::stdout().is_terminal() {
            terminal::print(CLEAR_SCREEN);
        }
        if let Err(error) = args.judge_and_report().await {
            terminal::error(format_args!("{error:#}"));
        }
        interrupt::finish_if_requested();
        terminal::eprint(format_args!("\n{DIM}Watching for changes. Ctrl-C stops.{DIM:#}\n"));

        let matters = |event: &DebouncedEvent| {
            let is_watched =
                |path: &PathBuf| targets.iter().any(|target| path.strip_prefix(target).is_ok_and(is_content));
            event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_watched))
        };
        while !events.recv()?.map_err(|errors| anyhow!("cannot watch the files: {errors:?}"))?.iter().any(matters) {}
    }
}

/// Not an editor's swap file or backup.
fn is_content(below: &Path) -> bool {
    !below.iter().map(|name| name.to_string_lossy()).any(|name| name.starts_with('.') || name.ends_with('~'))
}

/// A path as events name it, and where it leads if it is a link. It need not exist yet.
fn real_paths(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = Path::new(".").join(path);
    let own = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    own().into_iter().chain(path.canonicalize())
}

impl Args {
    fn dependencies(&self) -> Vec<PathBuf> {
        let (solution, rules) = (&self.solution, &self.rules);
        let mut paths = solution.files.clone();
        let checker = rules.judge.as_ref().map(|text| solution.compiler.plan_tool(text));
        paths.extend(checker.into_iter().chain([solution.plan()]).flatten().flat_map(|plan| plan.inputs()));
        paths.extend(program::config_files(solution.folder()).filter(|path| path.is_file()));
        paths.extend(rules.problem.clone());
        match &self.input_path {
            Some(input) => {
                paths.extend(["out", "ans"].map(|it| input.with_extension(it)).into_iter().chain([input.clone()]))
            }
            None if rules.problem.is_none() => paths.push(rules.test_dir(solution.folder())),
            None => {}
        }
        paths
    }
}
