//! Writes the new module.

use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, ExportSection, FunctionSection, Module, RawSection,
};
use wasmparser::{Parser, Payload};

use crate::Error;
use crate::duplicates::Kept;
use crate::function::Encoded;
use crate::input::{Input, Segment};

struct Renumber<'a>(&'a [u32]);

impl Reencode for Renumber<'_> {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[function as usize])
    }
}

/// Functions keep their slots in the table, since the data holds those numbers.
pub(crate) fn write(input: &Input, bodies: &[Encoded], kept: &Kept, segments: &[Segment]) -> Result<Vec<u8>, Error> {
    let (mut functions, mut code, mut data) = (FunctionSection::new(), CodeSection::new(), DataSection::new());
    for position in &kept.bodies {
        functions.function(input.function_types[input.imports as usize + position]);
        code.raw(&bodies[*position].linked(|callee| kept.new_index[callee as usize]));
    }
    for segment in segments {
        data.active(0, &ConstExpr::i32_const(segment.address.cast_signed()), segment.bytes.iter().copied());
    }
    let (mut module, mut renumber) = (Module::new(), Renumber(&kept.new_index));
    for payload in Parser::new(0).parse_all(input.wasm) {
        match payload? {
            Payload::FunctionSection(_) => _ = module.section(&functions),
            Payload::CodeSectionStart { .. } => _ = module.section(&code),
            Payload::DataSection(_) => _ = module.section(&data),
            Payload::ExportSection(old) => {
                let mut exports = ExportSection::new();
                renumber.parse_export_section(&mut exports, old)?;
                module.section(&exports);
            }
            Payload::ElementSection(old) => {
                let mut elements = ElementSection::new();
                renumber.parse_element_section(&mut elements, old)?;
                module.section(&elements);
            }
            Payload::CustomSection(_) => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &input.wasm[range] });
                }
            }
        }
    }
    Ok(module.finish())
}
