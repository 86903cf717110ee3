//! Joins a run to this process's own standard streams.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::Arc;

use wasmjudge_core::wasi::{Dialogue, Outcome, PipeEnd};
use wasmjudge_core::{Fault, Guest, text};
use wasmjudge_native::threads;

use super::{Audience, LocalHost, Module};
use crate::terminal;

pub async fn attend(host: &LocalHost, mut guest: Guest<Module>, audience: Audience) -> Result<Outcome, Fault> {
    guest.request.terminal = audience == Audience::Person;
    let is_sandboxed = matches!(guest.module, Module::Sandboxed(_));
    let shows_errors = is_sandboxed && io::stdout().is_terminal() && io::stderr().is_terminal();
    guest.request.shows_errors = shows_errors;
    let (dialogue, person, pipe) = Dialogue::free();
    let person = Arc::new(person);
    let typist = person.clone();
    // Nothing can wake a thread that reads a terminal, so it is left to end with the process.
    drop(threads::spawn(async move || type_in(&typist).await));
    let display = threads::spawn(async move || show(&person).await);
    let outcome = host.run_on(guest, Some(pipe)).await;
    _ = display.await;
    let outcome = outcome?;
    if !shows_errors {
        pass_on(io::stderr(), &outcome.stderr);
    }
    Ok(Outcome { stdout: dialogue.finish().solution, ..outcome })
}

async fn type_in(person: &PipeEnd) {
    let mut chunk = vec![0; 64 << 10];
    while let Ok(length @ 1..) = io::stdin().read(&mut chunk) {
        person.send(&chunk[..length]).await;
    }
    person.stop_writing();
}

async fn show(person: &PipeEnd) {
    let mut pending = Vec::new();
    while let bytes = person.receive().await
        && !bytes.is_empty()
    {
        pending.extend(bytes);
        // A character may arrive in two pieces.
        let rest = pending.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        let unfinished =
            if str::from_utf8(rest).is_err_and(|error| error.error_len().is_none()) { rest.len() } else { 0 };
        pass_on(io::stdout(), pending.drain(..pending.len() - unfinished).as_slice());
    }
    pass_on(io::stdout(), &pending);
}

/// A file or a pipe gets the very bytes; a terminal gets them escaped.
fn pass_on(stream: impl Write + IsTerminal, bytes: &[u8]) {
    match stream.is_terminal() {
        true => terminal::write_through(stream, terminal::escape(&text::escape_invalid(bytes)).as_bytes()),
        false => terminal::write_through(stream, bytes),
    }
}
