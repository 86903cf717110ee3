//! Takes the assertions and the unused code out of a module that LLVM has linked.
//!
//! The clang that is published for WebAssembly was built with its own assertions, and with tools that a judge never
//! runs. Without them it is smaller and faster, and writes the same bytes.
//!
//! Like an optimising compiler, this assumes that no assertion fails, that no load traps and that every loop ends.

mod duplicates;
mod function;
mod input;
mod messages;
mod output;
mod purity;

use std::collections::BTreeSet;

use function::{Callees, Encoded, Function};
use input::Input;
use rayon::prelude::*;
use wasm_encoder::reencode;

/// Changes whenever the result may. Caches of it must include this in their keys.
pub const VERSION: u32 = 1;

/// Functions have no names, so each is known by the start of a string that only it uses.
pub struct Plan<'a> {
    /// The functions that report a failed assertion.
    pub assertions: &'a [&'a str],
    /// Functions that are never called, and become traps.
    pub unused: &'a [&'a str],
}

/// Why a module cannot be shrunk.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It is damaged.
    #[error(transparent)]
    Unreadable(#[from] wasmparser::BinaryReaderError),
    /// It cannot be written again.
    #[error(transparent)]
    Unwritable(#[from] reencode::Error),
    /// It has something that LLVM does not write for C++ without exceptions.
    #[error("the module has {0}")]
    Unsupported(&'static str),
    /// A string of the plan does not pick out one function.
    #[error("{1} functions use the string {0:?}")]
    Ambiguous(String, usize),
}

/// The same module, less what `plan` names and all that only served it.
pub fn shrink(wasm: &[u8], plan: &Plan) -> Result<Vec<u8>, Error> {
    let input = Input::read(wasm)?;
    let constants = input.defined().map(|index| Ok(input.decode(index)?.constants()));
    let constants = constants.collect::<Result<Vec<_>, Error>>()?;
    let find_all = |texts: &[&str]| -> Result<BTreeSet<u32>, Error> {
        texts.iter().map(|text| input.only_user_of(text, &constants)).collect()
    };
    let (assertions, unused) = (find_all(plan.assertions)?, find_all(plan.unused)?);

    let is_pure = purity::of_functions(&input, &assertions, &unused)?;
    let callees = Callees { signatures: &input.signatures, is_pure: &is_pure };
    let simplify = |index| {
        let mut function = if unused.contains(&index) { Function::trap() } else { input.decode(index)? };
        let messages = function.mark_failures(&assertions, &callees);
        function.simplify(&callees);
        Ok((function.encode()?, messages))
    };
    let (bodies, messages): (Vec<Encoded>, Vec<_>) = input.defined().map(simplify).collect::<Result<_, Error>>()?;

    let kept = duplicates::kept_functions(&input, &bodies);
    let used = kept.bodies.iter().flat_map(|position| &bodies[*position].constants);
    let data = messages::cleared(&input.data, messages.into_iter().flatten(), used.copied());
    output::write(&input, &bodies, &kept, &data)
}
