//! The native host, with progress bars for the packs that it has to build.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use wasmjudge_native::NativeHost;
use wasmjudge_packs::{Progress, Store};

use crate::terminal;

/// A host on the user's cache.
pub fn open() -> anyhow::Result<NativeHost> {
    Ok(store()?.host())
}

/// The user's packs.
pub fn store() -> anyhow::Result<Store> {
    let bars = Mutex::new(ProgressBars::default());
    Ok(Store::open(move |progress| bars.lock().unwrap_or_else(PoisonError::into_inner).show(progress))?)
}

/// A bar for each pack in progress. A log gets a line for each step instead.
#[derive(Default)]
struct ProgressBars {
    bars: BTreeMap<String, ProgressBar>,
}

impl ProgressBars {
    fn show(&mut self, Progress { pack, step, done, total, finished }: Progress) {
        if finished {
            self.bars.remove(&pack).inspect(|bar| bar.finish_and_clear());
            return;
        }
        let message = format!("Preparing the {pack} pack: {step}");
        let bar = self.bars.entry(pack).or_insert_with(|| spinner(""));
        if bar.message() != message {
            if !std::io::stderr().is_terminal() {
                terminal::eprint(format_args!("{message}\n"));
            }
            bar.set_message(message);
        }
        count(bar, done as u64, total as u64);
    }
}

/// Shows on a terminal that work is going on, until it is dropped.
pub fn spinner(message: &str) -> ProgressBar {
    static ALL: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
    let bar = ALL.add(ProgressBar::new_spinner().with_message(terminal::escape(message)));
    count(&bar, 0, 0);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// Shows how much is done, unless the total is 0.
pub fn count(bar: &ProgressBar, done: u64, total: u64) {
    if bar.length() != Some(total) {
        let counter = if total == 0 { "" } else { "{bar:24} {pos}/{len} " };
        let style = ProgressStyle::with_template(&format!("{{spinner}} {{msg}} {counter}({{elapsed}})"));
        bar.set_style(style.expect("the template is valid").progress_chars("━╸─"));
        bar.set_length(total);
    }
    bar.set_position(done);
}
