//! Repeats the body of a short loop, so that one payment and one check serve several rounds.
//!
//! ```text
//! (loop $again                  (block $done
//!   ...                           (loop $again
//!   (br_if $again (more)))          (block $next
//!                                     ...
//!                                     (if (i32.eqz (more)) (br $done)))
//!                                   ...
//!                                   (br_if $again (more))))
//! ```
//!
//! What is added is free, and an exit pays for the rounds before it, so the total is that of the plain loop.

use wasmparser::{BlockType, Operator};

use crate::operators::opens_label;
use crate::steps::Step;

/// How many rounds share a check, by the most instructions that the body may have.
const ROUNDS: [(u32, usize); 2] = [(48, 4), (128, 2)];

const BLOCK: &[u8] = &[0x02, 0x40];
const IF: &[u8] = &[0x04, 0x40];
const END: &[u8] = &[0x0b];
const IS_ZERO: &[u8] = &[0x45];

/// If this step opens a loop that is worth unrolling, how many times its body is to be written.
pub(crate) fn rounds(step: &Step) -> Option<usize> {
    let facts = step.label;
    let is_plain = !(facts.holds_loop || facts.holds_switch || facts.holds_call || facts.follows_chain);
    let fitting = ROUNDS.into_iter().find(|(most, _)| facts.length <= *most);
    fitting
        .filter(|_| is_plain && step.operator == Operator::Loop { blockty: BlockType::Empty })
        .map(|(_, rounds)| rounds)
}

/// Takes a loop's opening and its body, and gives all that stands for them and for the loop's end.
pub(crate) fn unrolled<'a>(opening: Step<'a>, body: &[Step<'a>], rounds: usize) -> Vec<Step<'a>> {
    let mut steps = vec![block(), opening];
    for _ in 1..rounds {
        steps.push(block());
        steps.extend(within_new_labels(body, 2));
        match steps.pop_if(|last| last.operator == Operator::BrIf { relative_depth: 0 }) {
            // The next round then follows without a jump.
            Some(branch) => steps.extend([
                Step::free(Operator::I32Eqz, IS_ZERO),
                Step {
                    price: branch.price,
                    is_rare: true,
                    ..Step::free(Operator::If { blockty: BlockType::Empty }, IF)
                },
                Step::free(Operator::Br { relative_depth: 3 }, &[]),
                end(),
            ]),
            None => steps.push(Step::free(Operator::Br { relative_depth: 2 }, &[])),
        }
        steps.push(end());
    }
    steps.extend(within_new_labels(body, 1).chain([end(), end()]));
    steps
}

/// The body, with its branches out of the loop made to pass this many more labels.
fn within_new_labels<'a>(body: &[Step<'a>], labels: u32) -> impl Iterator<Item = Step<'a>> {
    let mut depth_of_loop = 0;
    body.iter().cloned().map(move |mut step| {
        match &mut step.operator {
            Operator::Br { relative_depth } | Operator::BrIf { relative_depth } if *relative_depth > depth_of_loop => {
                *relative_depth += labels;
            }
            Operator::End => depth_of_loop -= 1,
            other => depth_of_loop += u32::from(opens_label(other)),
        }
        step
    })
}

fn block() -> Step<'static> {
    Step::free(Operator::Block { blockty: BlockType::Empty }, BLOCK)
}

fn end() -> Step<'static> {
    Step::free(Operator::End, END)
}
