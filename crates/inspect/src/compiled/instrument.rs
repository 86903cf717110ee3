//! Adds calls of the checking runtime to a linked module. They go before each access, and each line of the student's.
//!
//! ```text
//! (i32.load offset=4 (local.get $p))     (call $read (i64.add (local.get $p) (i64.const 4)) (i32.const 4))
//!                                        (i32.load offset=4 (local.get $p))
//! ```

use std::collections::{HashMap, HashSet};

use wasm_encoder::{CodeSection, Module, RawSection};
use wasmparser::{
    ExternalKind, FuncToValidate, FunctionBody, Parser, Payload, ValidPayload, Validator, ValidatorResources,
    WasmFeatures,
};

use super::Unreadable;
use super::analysis::{Callee, analyse};
use super::dwarf::Debugging;
use super::lines::Lines;
use super::symbols::{Symbols, Type};
use super::writer::{Hooks, Writer};
use crate::Listing;

/// A checked build, ready to be lowered and metered.
pub struct Instrumented {
    /// The module, without its debugging information.
    pub wasm: Vec<u8>,
    /// What that information said.
    pub symbols: Symbols,
}

/// Gives a module that was linked with the checking runtime its checks and probes.
pub fn instrument(wasm: &[u8], listing: &Listing) -> Result<Instrumented, Unreadable> {
    let parts = Parts::read(wasm)?;
    let mut debugging = Debugging::read(&parts.custom_sections, listing)?;
    let start_of = |body: &FunctionBody| (body.range().start - parts.code_start) as u64;
    let compiled = parts.bodies.iter().filter(|(_, body)| debugging.compiled.contains(&start_of(body)));
    let compiled: HashSet<_> = compiled.map(|(function, _)| function.index).collect();
    // The runtime is linked before the student's code, and the libraries after it.
    let first_checked = compiled.iter().copied().min().unwrap_or(u32::MAX);
    let frame_makers: Vec<_> =
        parts.exports.iter().filter(|(name, _)| name.starts_with("frame ")).map(|it| *it.1).collect();
    let callee = |index: u32| match index {
        _ if frame_makers.contains(&index) => Callee::FrameMaker,
        _ if compiled.contains(&index) => Callee::Other,
        _ => Callee::Library,
    };
    // Setting a bit-field reads its neighbours.
    let is_packed = |ty: &Type| matches!(ty, Type::Record(record) if record.fields.iter().any(|it| it.bits.is_some()));
    let finds_unset = !debugging.symbols.types.iter().any(is_packed);

    let (hooks, mut code, mut places) = (parts.hooks()?, CodeSection::new(), Vec::new());
    for (function, body) in parts.bodies {
        if function.index < first_checked {
            code.raw(body.as_bytes());
            continue;
        }
        let mut validator = function.into_validator(Default::default());
        let instructions = analyse(&mut validator, &body, callee)?;
        let own = debugging.functions.get(&start_of(&body));
        let mut writer = Writer {
            hooks: &hooks,
            first_local: validator.len_locals(),
            code: Vec::new(),
            is_exact: compiled.contains(&validator.index()),
            finds_unset: finds_unset && own.is_some(),
        };
        let mut lines = own.map(|function| Lines::new(&debugging, function, listing, first_checked, &mut places));
        lines.iter_mut().for_each(|lines| lines.enter(&mut writer));
        for instruction in &instructions {
            let address = (instruction.bytes.start - parts.code_start) as u64;
            lines.iter_mut().for_each(|lines| lines.before(&mut writer, address, &instruction.operator));
            writer.write(instruction, &wasm[instruction.bytes.clone()]);
            lines.iter().for_each(|lines| lines.after(&mut writer, &instruction.operator));
        }
        code.function(&writer.finish(&body)?);
    }

    let mut module = Module::new();
    for section in parts.sections {
        match section {
            Some(section) => module.section(&section),
            None => module.section(&code),
        };
    }
    debugging.symbols.places = places;
    Ok(Instrumented { wasm: module.finish(), symbols: debugging.symbols })
}

#[derive(Default)]
struct Parts<'a> {
    /// Those that are kept, with none in the place of the code.
    sections: Vec<Option<RawSection<'a>>>,
    custom_sections: HashMap<&'a str, &'a [u8]>,
    exports: HashMap<&'a str, u32>,
    bodies: Vec<(FuncToValidate<ValidatorResources>, FunctionBody<'a>)>,
    code_start: usize,
}

impl<'a> Parts<'a> {
    fn read(wasm: &'a [u8]) -> Result<Self, Unreadable> {
        let (mut parts, mut validator) = (Self::default(), Validator::new_with_features(WasmFeatures::default()));
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
                parts.bodies.push((function, body));
            }
            match &payload {
                Payload::CustomSection(section) => _ = parts.custom_sections.insert(section.name(), section.data()),
                Payload::CodeSectionStart { range, .. } => {
                    parts.code_start = range.start;
                    parts.sections.push(None);
                }
                _ => parts
                    .sections
                    .extend(payload.as_section().map(|(id, range)| Some(RawSection { id, data: &wasm[range] }))),
            }
            if let Payload::ExportSection(exports) = payload {
                let functions = exports.into_iter().flatten().filter(|export| export.kind == ExternalKind::Func);
                parts.exports.extend(functions.map(|export| (export.name, export.index)));
            }
        }
        Ok(parts)
    }

    fn hooks(&self) -> Result<Hooks, Unreadable> {
        let hook = |name| self.exports.get(name).copied().ok_or(Unreadable::NoHook(name));
        Ok(Hooks {
            enter: hook("enter")?,
            leave: hook("leave")?,
            line: hook("line")?,
            round: hook("loop")?,
            read: hook("read")?,
            write: hook("write")?,
            unset: hook("unset")?,
            computed_unset: hook("computed unset")?,
        })
    }
}
