//! Gives each variable a WebAssembly local. The meter counts locals as stack, so those within one block share.

use std::collections::HashMap;

use wasm_encoder::ValType;

use super::liveness::Liveness;
use super::{Function, Variable};

/// The shadow stack's pointer is the first parameter.
pub const STACK_POINTER: u32 = 0;

pub struct Locals {
    /// The types of those after the parameters.
    pub types: Vec<ValType>,
    indices: Vec<Option<u32>>,
    first: u32,
}

impl Locals {
    pub fn assign(function: &Function, liveness: &Liveness) -> Self {
        let first = 1 + function.parameters as u32;
        let mut locals = Self { types: Vec::new(), indices: vec![None; function.variables.len()], first };
        (0..function.parameters).for_each(|variable| locals.indices[variable] = Some(1 + variable as u32));
        let mut is_shared = vec![true; function.variables.len()];
        let lasting = liveness.0.iter().flatten().copied().chain(0..function.parameters).chain(reassigned(function));
        for variable in lasting {
            is_shared[variable] = false;
            locals.take(function, variable, &mut HashMap::new());
        }
        let mut free = HashMap::new();
        for block in &function.blocks {
            block.exit.each_use(&mut |variable| locals.take(function, variable, &mut free));
            liveness.walk_back(block, |statement, _| {
                if let Some(variable) = statement.assigned().filter(|variable| is_shared[*variable]) {
                    let released = locals.indices[variable];
                    free.entry(function.variables[variable].wasm()).or_default().extend(released);
                }
                statement.each_use(&mut |variable| locals.take(function, variable, &mut free));
            });
        }
        locals
    }

    fn take(&mut self, function: &Function, variable: Variable, free: &mut HashMap<ValType, Vec<u32>>) {
        let ty = function.variables[variable].wasm();
        self.indices[variable].get_or_insert_with(|| {
            free.get_mut(&ty).and_then(Vec::pop).unwrap_or_else(|| {
                self.types.push(ty);
                self.first + self.types.len() as u32 - 1
            })
        });
    }

    /// A variable that is never read may have none.
    pub fn index(&self, variable: Variable) -> Option<u32> {
        self.indices[variable]
    }
}

fn reassigned(function: &Function) -> Vec<Variable> {
    let mut is_assigned = vec![false; function.variables.len()];
    let assigned = function.blocks.iter().flat_map(|block| &block.statements).filter_map(super::Statement::assigned);
    assigned.filter(|variable| std::mem::replace(&mut is_assigned[*variable], true)).collect()
}
