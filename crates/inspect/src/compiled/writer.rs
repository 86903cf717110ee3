//! Writes one function again, with a check at each of its accesses.

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{BlockType, Function, InstructionSink};
use wasmparser::{FunctionBody, ValType};

use super::Unreadable;
use super::analysis::{Access, Instruction};
use super::runtime::UNSET;

/// The locals that are added: an address, the depth of the call, and a value of each type.
const LOCALS: [ValType; 7] =
    [ValType::I64, ValType::I32, ValType::V128, ValType::F64, ValType::F32, ValType::I64, ValType::I32];

/// The functions of `crates/packs/recipes/c/checks` that are called.
pub(super) struct Hooks {
    pub enter: u32,
    pub leave: u32,
    pub line: u32,
    pub round: u32,
    pub read: u32,
    pub write: u32,
    pub unset: u32,
    pub computed_unset: u32,
}

pub(super) struct Writer<'a> {
    pub hooks: &'a Hooks,
    /// The first that is added.
    pub first_local: u32,
    pub code: Vec<u8>,
    /// It is not optimised, and so reads no more than it needs. The library's own code reads texts in whole words.
    pub is_exact: bool,
    pub finds_unset: bool,
}

impl Writer<'_> {
    pub fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    pub fn depth_local(&self) -> u32 {
        self.first_local + 1
    }

    pub fn write(&mut self, instruction: &Instruction, bytes: &[u8]) {
        match instruction.access {
            None => self.code.extend_from_slice(bytes),
            Some(access) if access.is_store => self.store(access, bytes),
            Some(access) => self.load(access, bytes),
        }
    }

    pub fn finish(self, body: &FunctionBody) -> Result<Function, Unreadable> {
        let own: Vec<_> = body.get_locals_reader()?.into_iter().collect::<Result<_, _>>()?;
        let groups = own.into_iter().chain(LOCALS.map(|ty| (1, ty)));
        let encoded = groups.filter_map(|(count, ty)| Some((count, RoundtripReencoder.val_type(ty).ok()?)));
        let mut function = Function::new(Vec::from_iter(encoded));
        function.raw(self.code);
        Ok(function)
    }

    fn load(&mut self, access: Access, bytes: &[u8]) {
        let (address, value) = (self.first_local, self.value_local(access.value));
        let may_be_unset = self.finds_unset && !access.is_copy && has_unset_pattern(access);
        if may_be_unset || !access.is_in_frame {
            self.sink().local_tee(address);
        }
        if !access.is_in_frame {
            self.check(access, if self.is_exact { access.size } else { 1 }, self.hooks.read);
        }
        self.code.extend_from_slice(bytes);
        if may_be_unset {
            self.sink().local_tee(value);
            self.if_unset(access);
            let hook = self.hooks.unset;
            self.address(access).call(hook).end();
        }
    }

    fn store(&mut self, access: Access, bytes: &[u8]) {
        let (address, value) = (self.first_local, self.value_local(access.value));
        if !access.is_in_frame {
            self.sink().local_set(value).local_tee(address);
            self.check(access, access.size, self.hooks.write);
            self.sink().local_get(value);
        }
        if self.is_exact && access.is_computed && has_unset_pattern(access) && access.size == 4 {
            self.sink().local_tee(value);
            self.if_unset(access);
            let hook = self.hooks.computed_unset;
            self.sink().call(hook).end();
        }
        self.code.extend_from_slice(bytes);
    }

    fn check(&mut self, access: Access, size: u32, hook: u32) {
        self.address(access).i32_const(size as i32).call(hook);
    }

    fn address(&mut self, access: Access) -> InstructionSink<'_> {
        let address = self.first_local;
        self.sink().local_get(address).i64_const(access.offset.cast_signed()).i64_add();
        self.sink()
    }

    /// Opens a block that runs if the value that was kept has the pattern of one that is not set.
    fn if_unset(&mut self, access: Access) {
        let (value, narrow, wide) =
            (self.value_local(access.value), i32::from_le_bytes([UNSET; 4]), i64::from_le_bytes([UNSET; 8]));
        let mut code = self.sink();
        code.local_get(value);
        match (access.value, access.size) {
            (ValType::I32, _) => code.i32_const(narrow).i32_eq(),
            (ValType::I64, 4) => code.i32_wrap_i64().i32_const(narrow).i32_eq(),
            (ValType::I64, _) => code.i64_const(wide).i64_eq(),
            // Clang sets every bit of a local that has a fraction.
            (ValType::F32, _) => {
                code.i32_reinterpret_f32().i32_const(narrow).i32_eq();
                code.local_get(value).i32_reinterpret_f32().i32_const(-1).i32_eq().i32_or()
            }
            _ => {
                code.i64_reinterpret_f64().i64_const(wide).i64_eq();
                code.local_get(value).i64_reinterpret_f64().i64_const(-1).i64_eq().i32_or()
            }
        };
        code.if_(BlockType::Empty);
    }

    fn value_local(&self, ty: ValType) -> u32 {
        self.first_local + LOCALS.iter().rposition(|known| *known == ty).unwrap_or_default() as u32
    }
}

/// A smaller value has that pattern too often by its own right, as in a text that is not English.
fn has_unset_pattern(access: Access) -> bool {
    [4, 8].contains(&access.size) && access.value != ValType::V128
}
