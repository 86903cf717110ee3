//! Finds the functions that only work out a value, so that a call whose result is not used can go.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::Error;
use crate::input::Input;

/// For each function, whether it is pure.
pub(crate) fn of_functions(
    input: &Input,
    assertions: &BTreeSet<u32>,
    unused: &BTreeSet<u32>,
) -> Result<Vec<bool>, Error> {
    let callees = input.defined().map(|index| Ok(input.decode(index)?.callees_if_pure(assertions)));
    let callees = callees.collect::<Result<Vec<_>, Error>>()?;
    let mut impure: Vec<_> = (0..input.imports).chain(unused.iter().copied()).collect();
    let mut callers = vec![Vec::new(); input.signatures.len()];
    for (function, callees) in (input.imports..).zip(callees) {
        match callees {
            Some(callees) => callees.into_iter().for_each(|callee| callers[callee as usize].push(function)),
            None => impure.push(function),
        }
    }
    let mut is_pure = vec![true; callers.len()];
    while let Some(function) = impure.pop() {
        is_pure[function as usize] = false;
        impure.append(&mut callers[function as usize]);
    }
    Ok(is_pure)
}
