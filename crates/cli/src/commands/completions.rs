//! `wasmjudge completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Status, terminal};

const EXAMPLES: &str = "\
Examples:
  wasmjudge completions bash > ~/.local/share/bash-completion/completions/wasmjudge
  wasmjudge completions zsh > ~/.zfunc/_wasmjudge
  wasmjudge completions fish > ~/.config/fish/completions/wasmjudge.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "wasmjudge", &mut script);
    terminal::print(String::from_utf8_lossy(&script));
    Ok(Status::Passed)
}
