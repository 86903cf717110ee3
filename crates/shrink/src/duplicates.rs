//! Chooses the functions to keep: one of each set that do the same, if anything calls it.

use std::collections::HashMap;
use std::hash::Hash;

use crate::function::Encoded;
use crate::input::Input;

pub(crate) struct Kept {
    /// The positions of the bodies that are kept, ascending.
    pub bodies: Vec<usize>,
    /// For each function that can be reached, its index in the new module.
    pub new_index: Vec<u32>,
}

pub(crate) fn kept_functions(input: &Input, bodies: &[Encoded]) -> Kept {
    let (imports, twins) = (input.imports as usize, first_twins(input, bodies));
    let mut is_reached: Vec<_> = (0..twins.len()).map(|function| function < imports).collect();
    let mut pending = input.roots.clone();
    while let Some(function) = pending.pop() {
        let function = twins[function as usize];
        if !std::mem::replace(&mut is_reached[function], true) {
            pending.extend(&bodies[function - imports].callees);
        }
    }
    let reached: Vec<_> = (0..twins.len()).filter(|function| is_reached[*function]).collect();
    Kept {
        bodies: reached[imports..].iter().map(|function| function - imports).collect(),
        new_index: twins.iter().map(|twin| reached.partition_point(|function| function < twin) as u32).collect(),
    }
}

/// For each function, the first that does the same. Those with equal code are told apart until their callees agree too.
fn first_twins(input: &Input, bodies: &[Encoded]) -> Vec<usize> {
    let imports = input.imports as usize;
    let types = &input.function_types[imports..];
    let mut twins =
        first_equal(imports, bodies.iter().zip(types).map(|(body, ty)| (ty, &body.bytes, &body.call_offsets)));
    loop {
        let callees = |body: &Encoded| Vec::from_iter(body.callees.iter().map(|callee| twins[*callee as usize]));
        let finer = first_equal(imports, twins[imports..].iter().zip(bodies.iter().map(callees)));
        if finer == twins {
            return twins;
        }
        twins = finer;
    }
}

/// Takes a key for each function but the imports, which are all different.
fn first_equal(imports: usize, keys: impl Iterator<Item = impl Hash + Eq>) -> Vec<usize> {
    let mut first = HashMap::new();
    let defined = (imports..).zip(keys).map(|(function, key)| *first.entry(key).or_insert(function));
    (0..imports).chain(defined).collect()
}
