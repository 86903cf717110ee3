//! Gives a guest fresh engine stacks as its recursion deepens.
//!
//! Distances here are in the meter's estimate of frame sizes. Hops cost no fuel, so where they
//! happen changes nothing that a guest or a report can see.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Function, Promise, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use crate::js;

/// How much of an engine stack, which has about 1 MiB, is used before the first hop from it. Half as
/// much again may be used to get a hot loop off the threshold.
///
/// An optimising compiler can give a huge function, such as an interpreter's loop, many times the
/// estimated frame. A run that overflows an engine stack is repeated with the next stride.
pub const STRIDES: [i32; 3] = [192 << 10, 48 << 10, 12 << 10];
/// After this many hops from one threshold, the threshold moves.
const HOPS_BEFORE_MOVING: u32 = 4;

/// One engine stack.
#[derive(Clone, Copy, Default)]
struct Segment {
    floor: i32,
    slack: i32,
    hops: u32,
}

impl Segment {
    fn below(stack: i32, stride: i32) -> Self {
        Self { floor: stack - stride, slack: stride / 2, hops: 0 }
    }

    fn after_hop(self) -> Self {
        if self.hops < HOPS_BEFORE_MOVING {
            return Self { hops: self.hops + 1, ..self };
        }
        let step = self.slack / 4;
        Self { floor: self.floor - step, slack: self.slack - step, hops: 0 }
    }
}

/// The stacks of one instance.
pub struct Stacks {
    floor: WebAssembly::Global,
    enter: JsValue,
    /// Made at the first hop, since it is slow to make and most runs have none.
    promising_enter: OnceCell<Result<Function, JsValue>>,
    stride: i32,
    current: Cell<Segment>,
    /// The first trap on an inner stack. The outer ones then trap too, for no reason of their own.
    trap: RefCell<Option<JsValue>>,
}

impl Stacks {
    /// Takes charge of an instance that is about to start with this much stack.
    pub fn new(floor: WebAssembly::Global, enter: JsValue, stack: i32, stride: i32) -> Rc<Self> {
        let (promising_enter, current, trap) = Default::default();
        let stacks = Self { floor, enter, promising_enter, stride, current, trap };
        stacks.move_to(Segment::below(stack, stride));
        Rc::new(stacks)
    }

    /// Serves the import. The work starts once the caller has suspended, so calls never nest.
    pub fn hop(self: Rc<Self>, stack: i32) -> Promise {
        future_to_promise(async move {
            let outer = self.current.get();
            self.move_to(Segment::below(stack, self.stride));
            let enter = self.promising_enter.get_or_init(|| js::promising(&self.enter)).clone();
            let result = async { JsFuture::from(Promise::from(enter?.call0(&JsValue::NULL)?)).await }.await;
            self.move_to(outer.after_hop());
            match result {
                Ok(_) => Ok(0.into()),
                Err(thrown) if thrown.is_instance_of::<WebAssembly::Exception>() => Err(thrown),
                // Thrown on, it would reach the guest as an exception, which it could catch.
                Err(trap) => {
                    self.trap.borrow_mut().get_or_insert(trap);
                    Ok(1.into())
                }
            }
        })
    }

    pub fn take_trap(&self) -> Option<JsValue> {
        self.trap.take()
    }

    fn move_to(&self, segment: Segment) {
        self.current.set(segment);
        self.floor.set_value(&segment.floor.max(0).into());
    }
}
