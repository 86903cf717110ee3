//! Tidies the graph that translation leaves, and finds the blocks that seldom run.

use super::{Block, BlockId, Exit, Function, Statement};

/// Afterwards every block can be reached, and the blocks are in reverse postorder.
pub fn simplify(function: &mut Function) {
    for block in &mut function.blocks {
        block.handler = block.handler.filter(|_| block.statements.iter().any(Statement::may_throw));
    }
    skip_empty_blocks(function);
    sort(function);
    join_blocks(function);
    sort(function);
    spread_coldness(function);
}

fn skip_empty_blocks(function: &mut Function) {
    let forwarded = |block: &Block| match block.exit {
        Exit::Goto(target) if block.statements.is_empty() => Some(target),
        _ => None,
    };
    let next: Vec<_> = function.blocks.iter().map(forwarded).collect();
    // An empty endless loop has no end to find.
    const MOST_SKIPPED: usize = 8;
    for target in function.blocks.iter_mut().flat_map(|block| block.exit.targets_mut()) {
        *target = std::iter::successors(Some(*target), |id| next[*id]).take(MOST_SKIPPED).last().unwrap_or(*target);
    }
}

/// Appends a block to the only one that leads to it.
fn join_blocks(function: &mut Function) {
    let predecessors = function.predecessors();
    let blocks = &mut function.blocks;
    for id in 0..blocks.len() {
        while let Exit::Goto(next) = blocks[id].exit
            && predecessors[next].len() == 1
            && blocks[id].handler == blocks[next].handler
        {
            let Block { statements, exit, is_cold, .. } = std::mem::take(&mut blocks[next]);
            blocks[id].statements.extend(statements);
            blocks[id].exit = exit;
            blocks[id].is_cold |= is_cold;
        }
    }
}

/// The last successor of a block is visited last, and so comes right after it if it can.
fn sort(function: &mut Function) {
    let (mut postorder, mut is_seen) = (Vec::<BlockId>::new(), vec![false; function.blocks.len()]);
    let mut path = vec![(0, function.blocks[0].successors())];
    while let Some((id, successors)) = path.last_mut() {
        match successors.find(|successor| !std::mem::replace(&mut is_seen[*successor], true)) {
            Some(successor) => path.push((successor, function.blocks[successor].successors())),
            None => {
                postorder.push(*id);
                path.pop();
            }
        }
    }
    drop(path);
    let mut new_ids = vec![0; function.blocks.len()];
    postorder.iter().rev().enumerate().for_each(|(new, old)| new_ids[*old] = new);
    function.blocks = postorder.iter().rev().map(|old| std::mem::take(&mut function.blocks[*old])).collect();
    for block in &mut function.blocks {
        block.exit.targets_mut().iter_mut().chain(&mut block.handler).for_each(|target| *target = new_ids[*target]);
    }
}

/// A block is cold if all that it leads to is.
fn spread_coldness(function: &mut Function) {
    for id in (0..function.blocks.len()).rev() {
        let exit = &function.blocks[id].exit;
        let leads_to_cold =
            !matches!(exit, Exit::Return(_)) && exit.targets().iter().all(|it| function.blocks[*it].is_cold);
        function.blocks[id].is_cold |= leads_to_cold;
    }
}
