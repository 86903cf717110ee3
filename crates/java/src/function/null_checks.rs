//! Removes the checks of references that cannot be null.

use super::liveness::{Liveness, Variables};
use super::{Block, BlockId, Check, Exit, Expression, Function, Statement, Variable};

pub fn remove(function: &mut Function, liveness: &Liveness) {
    // For each block that has been reached, what is known not to be null at its start.
    let mut known: Vec<Option<Variables>> = vec![None; function.blocks.len()];
    known[0] = Some(Variables::new());
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (id, block) in function.blocks.iter().enumerate() {
            for (successor, mut facts) in edges(block, known[id].clone().unwrap_or_default()) {
                let there = known[successor].as_ref().unwrap_or(&liveness.0[successor]);
                facts.retain(|variable| there.contains(variable));
                has_changed |= successor <= id && facts.len() < there.len();
                known[successor] = Some(facts);
            }
        }
    }
    for (block, facts) in function.blocks.iter_mut().zip(known) {
        let mut facts = facts.unwrap_or_default();
        block.statements.retain(|statement| {
            let is_needless = matches!(statement, Statement::Check(Check { fails, .. })
                if tested(fails.tested_for_zero()).is_some_and(|variable| facts.contains(&variable)));
            learn(&mut facts, statement);
            !is_needless
        });
    }
}

/// Each successor of a block, with what is known on the way there.
fn edges(block: &Block, mut facts: Variables) -> Vec<(BlockId, Variables)> {
    let mut edges = Vec::new();
    if let Some(handler) = block.handler {
        let assigned: Variables = block.statements.iter().filter_map(Statement::assigned).collect();
        edges.push((handler, &facts - &assigned));
    }
    block.statements.iter().for_each(|statement| learn(&mut facts, statement));
    let with = |variable: Option<Variable>| facts.iter().copied().chain(variable).collect();
    match &block.exit {
        Exit::Branch(condition, [taken, other]) => {
            let condition = condition.as_condition();
            edges
                .extend([(*taken, with(condition.as_variable())), (*other, with(tested(condition.tested_for_zero())))]);
        }
        exit => edges.extend(exit.targets().iter().map(|target| (*target, with(None)))),
    }
    edges
}

fn tested(expression: Option<&Expression>) -> Option<Variable> {
    expression?.as_variable()
}

fn learn(facts: &mut Variables, statement: &Statement) {
    let proven = match statement {
        Statement::Set(variable, Expression::Int(value)) if *value != 0 => Some(*variable),
        Statement::Set(variable, Expression::Variable(source)) if facts.contains(source) => Some(*variable),
        Statement::NotNull(variable) => Some(*variable),
        Statement::Check(check) => check.proves,
        _ => None,
    };
    statement.assigned().inspect(|variable| _ = facts.remove(variable));
    facts.extend(proven);
}
