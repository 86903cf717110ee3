//! Writes a function's body, but for the indices of its callees, which are not yet known.

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{BlockType, Encode, InstructionSink};

use super::{Function, Label, Step};
use crate::Error;

pub(crate) struct Encoded {
    /// All of the body but its calls.
    pub bytes: Vec<u8>,
    /// Where in those bytes each call belongs.
    pub call_offsets: Vec<usize>,
    pub callees: Vec<u32>,
    pub constants: Vec<u32>,
}

impl Function<'_> {
    pub fn encode(&self) -> Result<Encoded, Error> {
        let (mut bytes, mut call_offsets, mut callees) = (Vec::new(), Vec::new(), Vec::new());
        self.locals.len().encode(&mut bytes);
        for (count, ty) in &self.locals {
            count.encode(&mut bytes);
            RoundtripReencoder.val_type(*ty)?.encode(&mut bytes);
        }
        let (mut heights, mut height) = (vec![0; self.is_loop.len()], 0);
        for (position, step) in (1..).zip(&self.steps) {
            let depth = |label: &Label| height - heights[*label];
            let mut code = InstructionSink::new(&mut bytes);
            match step {
                Step::Open(label) => {
                    if self.is_loop[*label] {
                        code.loop_(BlockType::Empty)
                    } else {
                        code.block(BlockType::Empty)
                    };
                    height += 1;
                    heights[*label] = height;
                }
                Step::End(_) => {
                    code.end();
                    height -= 1;
                }
                Step::Jump(label) => _ = code.br(depth(label)),
                Step::JumpIf(label) => _ = code.br_if(depth(label)),
                Step::Switch(labels) => {
                    let (default, cases) = labels.split_last().expect("a switch has a default");
                    code.br_table(cases.iter().map(depth), depth(default));
                }
                Step::Return if position == self.steps.len() => {}
                Step::Return => _ = code.return_(),
                Step::Trap | Step::Failure => _ = code.unreachable(),
                Step::Get(local) => _ = code.local_get(*local),
                Step::Set(local) => _ = code.local_set(*local),
                Step::Tee(local) => _ = code.local_tee(*local),
                Step::Drop => _ = code.drop(),
                Step::Call(callee) => {
                    call_offsets.push(bytes.len());
                    callees.push(*callee);
                }
                Step::Pure(operator, _) | Step::Effect(operator, _) => {
                    RoundtripReencoder.instruction(operator.clone())?.encode(&mut bytes);
                }
            }
        }
        let mut code = InstructionSink::new(&mut bytes);
        // After an endless loop, the validator still wants the function's result.
        if matches!(self.steps.last(), Some(Step::End(_))) {
            code.unreachable();
        }
        code.end();
        Ok(Encoded { bytes, call_offsets, callees, constants: self.constants() })
    }
}

impl Encoded {
    /// The whole body, given each callee's new index.
    pub fn linked(&self, index_of: impl Fn(u32) -> u32) -> Vec<u8> {
        let (mut body, mut copied) = (Vec::new(), 0);
        for (offset, callee) in self.call_offsets.iter().zip(&self.callees) {
            body.extend_from_slice(&self.bytes[copied..*offset]);
            InstructionSink::new(&mut body).call(index_of(*callee));
            copied = *offset;
        }
        body.extend_from_slice(&self.bytes[copied..]);
        body
    }
}
