//! Removes code that cannot be reached, jumps that skip nothing, and labels that nothing jumps to.

use super::{Function, Label, Step};

impl Function<'_> {
    pub(super) fn remove_needless_jumps(&mut self) {
        let labels = self.is_loop.len();
        let (mut jumps_to, mut is_open) = (vec![0_usize; labels], vec![false; labels]);
        let (mut kept, mut is_reached) = (Vec::with_capacity(self.steps.len()), true);
        for step in self.steps.drain(..) {
            match step {
                Step::End(label) if is_open[label] && !self.is_loop[label] => {
                    is_reached |= jumps_to[label] > 0;
                    jumps_to[label] -= usize::from(remove_last_jump(&mut kept, label));
                }
                Step::End(label) if is_open[label] => {}
                _ if !is_reached => continue,
                Step::Open(label) => is_open[label] = true,
                Step::JumpIf(label) => jumps_to[label] += 1,
                Step::Jump(label) => {
                    jumps_to[label] += 1;
                    is_reached = false;
                }
                Step::Switch(ref labels) => {
                    labels.iter().for_each(|label| jumps_to[*label] += 1);
                    is_reached = false;
                }
                Step::Return | Step::Trap | Step::Failure => is_reached = false,
                _ => {}
            }
            kept.push(step);
        }
        kept.retain(|step| !matches!(step, Step::Open(label) | Step::End(label) if jumps_to[*label] == 0));
        self.steps = kept;
    }
}

/// Removes a jump to the block that is about to end, if only other ends follow it, and says whether it did.
fn remove_last_jump(steps: &mut Vec<Step>, block: Label) -> bool {
    let Some(last) = steps.iter().rposition(|step| !matches!(step, Step::End(_))) else { return false };
    match steps[last] {
        Step::Jump(label) if label == block => _ = steps.remove(last),
        Step::JumpIf(label) if label == block => steps[last] = Step::Drop,
        _ => return false,
    }
    true
}
