//! Orders blocks so that each loop is in one piece, which lets every jump be a WebAssembly branch.

use super::{BlockId, Function};
use crate::{Error, Result};

/// A step of laying out a function.
pub enum Step {
    /// Starts a label, which ends just before this block.
    OpenLabel(BlockId),
    CloseLabel,
    /// Starts a loop, with this block as its head.
    OpenLoop(BlockId),
    CloseLoop,
    Block(BlockId),
}

/// The blocks must be in reverse postorder. Those that are `inlined` are written inside their only predecessor.
pub fn steps(function: &Function, predecessors: &[Vec<BlockId>], is_inlined: &[bool]) -> Result<Vec<Step>> {
    let Loops { is_head, enclosing } = Loops::find(predecessors)?;
    // For each loop's head, the blocks and inner loops that are directly in it. The entry heads the function.
    let mut members = vec![Vec::new(); predecessors.len()];
    (1..predecessors.len()).filter(|id| !is_inlined[*id]).for_each(|id| members[enclosing[id]].push(id));

    let mut steps = Vec::new();
    let mut open = vec![Region::open(function, predecessors, 0, &members[0], &is_head, &mut steps)];
    while let Some(region) = open.last_mut() {
        let Some((id, has_label)) = region.0.next() else {
            open.pop();
            steps.extend((!open.is_empty()).then_some(Step::CloseLoop));
            continue;
        };
        steps.extend(has_label.then_some(Step::CloseLabel));
        if is_head[id] {
            steps.push(Step::OpenLoop(id));
            open.push(Region::open(function, predecessors, id, &members[id], &is_head, &mut steps));
        } else {
            steps.push(Step::Block(id));
        }
    }
    Ok(steps)
}

/// The members that are left of a loop or of the function, and whether each has a label.
struct Region(std::vec::IntoIter<(BlockId, bool)>);

impl Region {
    fn open(
        function: &Function,
        predecessors: &[Vec<BlockId>],
        head: BlockId,
        members: &[BlockId],
        is_head: &[bool],
        steps: &mut Vec<Step>,
    ) -> Self {
        let only_follows = |id: BlockId, previous: BlockId| {
            let block = &function.blocks[previous];
            let can_fall_through = block.exit.can_fall_through_to(id, function) && block.handler != Some(id);
            predecessors[id] == [previous] && (previous == head || !is_head[previous]) && can_fall_through
        };
        let previous = [head].into_iter().chain(members.iter().copied());
        let members: Vec<_> =
            members.iter().zip(previous).map(|(id, previous)| (*id, !only_follows(*id, previous))).collect();
        steps.extend(members.iter().rev().filter(|(_, has_label)| *has_label).map(|(id, _)| Step::OpenLabel(*id)));
        steps.push(Step::Block(head));
        Self(members.into_iter())
    }
}

impl super::Exit {
    /// A branch to a cold block is always explicit, so that it can be marked as rare.
    fn can_fall_through_to(&self, target: BlockId, function: &Function) -> bool {
        matches!(self, Self::Goto(_)) || matches!(self, Self::Branch(..)) && !function.blocks[target].is_cold
    }
}

struct Loops {
    is_head: Vec<bool>,
    /// The head of the innermost loop around each block, not counting one that it heads, or else 0.
    enclosing: Vec<BlockId>,
}

impl Loops {
    /// An inner loop's head comes after the outer one's, so inner loops are found first.
    fn find(predecessors: &[Vec<BlockId>]) -> Result<Self> {
        let mut loops = Self { is_head: vec![false; predecessors.len()], enclosing: vec![0; predecessors.len()] };
        for head in (1..predecessors.len()).rev() {
            let mut pending: Vec<_> = predecessors[head].iter().copied().filter(|source| *source >= head).collect();
            loops.is_head[head] = !pending.is_empty();
            while let Some(mut id) = pending.pop() {
                while loops.enclosing[id] != 0 {
                    id = loops.enclosing[id];
                }
                if id < head {
                    return Err(Error::Internal("a loop has two entries".into()));
                } else if id != head {
                    loops.enclosing[id] = head;
                    pending.extend(&predecessors[id]);
                }
            }
        }
        Ok(loops)
    }
}
