//! The parts of the module that is to be shrunk.

use std::collections::BTreeSet;

use memchr::memmem;
use rayon::prelude::*;
use wasmparser::{DataKind, ElementItems, ExternalKind, FunctionBody, Operator, Parser, Payload, TypeRef};

use crate::Error;
use crate::function::{Function, Signature};

#[derive(Clone)]
pub(crate) struct Segment {
    pub address: u32,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Input<'a> {
    pub wasm: &'a [u8],
    types: Vec<Signature>,
    /// For each function, the imported ones first.
    pub function_types: Vec<u32>,
    pub signatures: Vec<Signature>,
    pub imports: u32,
    bodies: Vec<FunctionBody<'a>>,
    /// The functions that are exported or in the table.
    pub roots: Vec<u32>,
    pub data: Vec<Segment>,
}

impl<'a> Input<'a> {
    pub fn read(wasm: &'a [u8]) -> Result<Self, Error> {
        let mut input = Self { wasm, ..Self::default() };
        Parser::new(0).parse_all(wasm).try_for_each(|payload| input.take(payload?))?;
        input.signatures = input.function_types.iter().map(|ty| input.types[*ty as usize]).collect();
        Ok(input)
    }

    fn take(&mut self, payload: Payload<'a>) -> Result<(), Error> {
        match payload {
            Payload::TypeSection(types) => {
                for ty in types.into_iter_err_on_gc_types() {
                    self.types.push(Signature::of(&ty?)?);
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let TypeRef::Func(ty) = import?.ty else { return Err(Error::Unsupported("an imported value")) };
                    self.function_types.push(ty);
                    self.imports += 1;
                }
            }
            Payload::FunctionSection(types) => {
                self.function_types.extend(types.into_iter().collect::<Result<Vec<_>, _>>()?);
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.roots.extend((export.kind == ExternalKind::Func).then_some(export.index));
                }
            }
            Payload::StartSection { .. } => return Err(Error::Unsupported("a start function")),
            Payload::ElementSection(elements) => {
                for element in elements {
                    let ElementItems::Functions(functions) = element?.items else {
                        return Err(Error::Unsupported("a table of expressions"));
                    };
                    self.roots.extend(functions.into_iter().collect::<Result<Vec<_>, _>>()?);
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(segments) => {
                for segment in segments {
                    self.data.push(Segment::of(&segment?)?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The indices of the functions that have a body.
    pub fn defined(&self) -> impl IndexedParallelIterator<Item = u32> + use<> {
        (self.imports..self.function_types.len() as u32).into_par_iter()
    }

    pub fn decode(&self, function: u32) -> Result<Function<'a>, Error> {
        let body = &self.bodies[(function - self.imports) as usize];
        Function::decode(body, self.signatures[function as usize], &self.types)
    }

    /// The one function that has the address of this text among its `constants`.
    pub fn only_user_of(&self, text: &str, constants: &[Vec<u32>]) -> Result<u32, Error> {
        let mut addresses = BTreeSet::new();
        for segment in &self.data {
            addresses.extend(memmem::find_iter(&segment.bytes, text).map(|offset| segment.address + offset as u32));
        }
        let is_user = |own: &[u32]| addresses.iter().any(|address| own.binary_search(address).is_ok());
        let users: Vec<_> = (self.imports..).zip(constants).filter(|(_, own)| is_user(own)).collect();
        match users[..] {
            [(only, _)] => Ok(only),
            _ => Err(Error::Ambiguous(text.into(), users.len())),
        }
    }
}

impl Segment {
    fn of(data: &wasmparser::Data) -> Result<Self, Error> {
        if let DataKind::Active { offset_expr, .. } = &data.kind
            && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
        {
            return Ok(Self { address: value.cast_unsigned(), bytes: data.data.into() });
        }
        Err(Error::Unsupported("data with no fixed address"))
    }
}
