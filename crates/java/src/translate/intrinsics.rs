//! The runtime's native methods, each of which is an instruction, a constant or an import.

use wasm_encoder::Instruction::{self, *};

use super::{Translator, Value};
use crate::class::{Access, Storage, descriptor};
use crate::function::emit::TAG;
use crate::function::{Expression, Signature, Target};
use crate::link::world::{MethodId, World};
use crate::runtime::{MEMORY_MAP, RAW, WASI, region};
use crate::{Error, Result};

/// The passive data segment of a base module.
pub const SITES_SEGMENT: u32 = 0;

pub fn is_intrinsic(world: &World, method: MethodId) -> bool {
    world[method].access.has(Access::NATIVE) && [RAW, WASI, MEMORY_MAP].contains(&&*world[method.0].name)
}

impl Translator<'_, '_> {
    pub(super) fn intrinsic(&mut self, method: MethodId, mut arguments: Vec<Value>) -> Result<Option<Value>> {
        let world = &self.linker.world;
        let (name, types, result) =
            (world[method].name.clone(), world[method].descriptor.clone(), world[method].result());
        if *world[method.0].name == *WASI {
            return Ok(self.add_call(Target::Import(method), arguments, result));
        } else if name.starts_with("call") {
            let index = arguments.remove(0).expression;
            let signature = Signature { parameters: arguments.iter().map(|argument| argument.kind).collect(), result };
            return Ok(self.add_call(Target::Indirect(index, signature), arguments, result));
        }
        let operands: Vec<_> = arguments.into_iter().map(|argument| argument.expression).collect();
        let last_type = descriptor::result(&types).or(descriptor::parameters(&types).last());
        let storage = Storage::of(last_type.unwrap_or_default());
        let expression = match (&*name, &operands[..]) {
            (_, []) if let Some(address) = region::named(&name) => Expression::address(address),
            ("stackPointer", []) => Expression::StackPointer,
            ("voidClass", []) => Expression::address(self.linker.address_of_class_named("void")?),
            ("address" | "object", [same]) => same.clone(),
            (_, [address]) if name.starts_with("get") => address.clone().load(storage, 0),
            (_, [address, value]) if name.starts_with("put") => address.clone().store(storage, 0, value.clone()),
            _ => {
                let unknown = || Error::Internal(format!("there is no intrinsic {name}"));
                Expression::apply(instruction(&name).ok_or_else(unknown)?, operands)
            }
        };
        let Some(kind) = result else {
            self.effect(expression);
            return Ok(None);
        };
        // The collector must see a new reference, and an instruction that has an effect must run once and in its place.
        let value = Value::new(expression, kind);
        Ok(Some(if ["object", "growMemory", "memoryPages"].contains(&&*name) {
            self.in_variable(value)
        } else {
            value
        }))
    }
}

fn instruction(name: &str) -> Option<Instruction<'static>> {
    Some(match name {
        "copy" => MemoryCopy { src_mem: 0, dst_mem: 0 },
        "fill" => MemoryFill(0),
        "copySites" => MemoryInit { mem: 0, data_index: SITES_SEGMENT },
        "growMemory" => MemoryGrow(0),
        "memoryPages" => MemorySize(0),
        "unwind" => Throw(TAG),
        "select" => Select,
        "isBelow" => I32LtU,
        "intBits" => I32ReinterpretF32,
        "longBits" => I64ReinterpretF64,
        "floatOf" => F32ReinterpretI32,
        "doubleOf" => F64ReinterpretI64,
        "intLeadingZeros" => I32Clz,
        "intTrailingZeros" => I32Ctz,
        "intOnes" => I32Popcnt,
        "longLeadingZeros" => I64Clz,
        "longTrailingZeros" => I64Ctz,
        "longOnes" => I64Popcnt,
        "sqrt" => F64Sqrt,
        "floor" => F64Floor,
        "ceil" => F64Ceil,
        "nearest" => F64Nearest,
        "abs" => F64Abs,
        "min" => F64Min,
        "max" => F64Max,
        _ => return None,
    })
}
