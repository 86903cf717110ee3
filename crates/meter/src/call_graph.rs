//! Chooses the functions that check fuel and stack on entry.
//!
//! Every cycle of calls must hold a check, and so must any chain of calls that could use much
//! stack or fuel without a loop. All other functions only count.

use crate::input::Input;

/// The most stack that may be used between two checks.
const UNCHECKED_STACK_BYTES: u64 = 8 << 10;
/// The most fuel that may be used between two checks, loops apart.
const UNCHECKED_FUEL: u64 = 400_000;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    /// With what a call may use before it meets a check.
    Done {
        stack: u64,
        fuel: u64,
    },
}

/// For each function that the module defines, whether it checks on entry.
pub(crate) fn checked_functions(input: &Input) -> Vec<bool> {
    let count = input.bodies.len();
    // What loaded code imports may be other loaded code.
    let has_unknown_callees = !input.imported_slots.is_empty();
    let mut checked: Vec<bool> =
        input.bodies.iter().map(|(_, facts)| facts.calls_indirectly || has_unknown_callees).collect();
    let mut visits = vec![Visit::New; count];
    let callees = |function: usize| {
        input.bodies[function]
            .1
            .callees
            .iter()
            .filter_map(|callee| (*callee as usize).checked_sub(input.imported_functions()))
    };
    for root in 0..count {
        if visits[root] != Visit::New {
            continue;
        }
        visits[root] = Visit::Open;
        let mut path = vec![(root, callees(root))];
        while let Some((function, rest)) = path.last_mut() {
            let function = *function;
            match rest.next().map(|callee| (callee, visits[callee])) {
                Some((callee, Visit::New)) => {
                    visits[callee] = Visit::Open;
                    path.push((callee, callees(callee)));
                }
                Some((callee, Visit::Open)) => checked[callee] = true,
                Some(_) => {}
                None => {
                    let facts = &input.bodies[function].1;
                    let (mut stack, mut fuel) = (0, facts.cost);
                    for callee in callees(function) {
                        if let Visit::Done { stack: callee_stack, fuel: callee_fuel } = visits[callee] {
                            stack = stack.max(callee_stack);
                            fuel += callee_fuel;
                        }
                    }
                    stack += u64::from(facts.frame_bytes);
                    checked[function] |= stack > UNCHECKED_STACK_BYTES || fuel > UNCHECKED_FUEL;
                    if checked[function] {
                        (stack, fuel) = (0, 0);
                    }
                    visits[function] = Visit::Done { stack, fuel };
                    path.pop();
                }
            }
        }
    }
    checked
}
