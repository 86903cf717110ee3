//! What an object in memory holds, by its type. Its bytes may be anything.

use super::runtime::{Inspector, NULL_END, UNSET};
use super::symbols::{Form, Length, Location, Move, Record, Type, TypeId};

/// The size of `std::string`, which the debugging information does not give.
const STRING_BYTES: u64 = 32;
/// How much is read of a string of any kind.
pub(super) const LONGEST_STRING: u64 = 400;

#[derive(Clone, Copy)]
pub(super) struct Object {
    pub address: u64,
    pub ty: TypeId,
    /// The frame that holds the lengths of its arrays.
    pub frame: u64,
    pub bits: Option<(u32, u32)>,
}

impl Object {
    pub fn at(self, address: u64, ty: TypeId) -> Self {
        Self { address, ty, bits: None, ..self }
    }
}

/// Elements that lie side by side.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Object,
    pub stride: u64,
    pub length: u64,
}

impl Run {
    pub fn element(self, index: u64) -> Object {
        Object { address: self.first.address.wrapping_add(index.wrapping_mul(self.stride)), ..self.first }
    }

    pub fn end(self) -> u64 {
        self.element(self.length).address
    }
}

pub(super) enum Contents {
    Unset,
    Plain(String),
    Pointer(Object),
    /// An array, a vector or a string.
    Run(Run),
    /// The length of another container, and its first elements.
    Items(u64, Vec<Object>),
    /// The same, with keys.
    Entries(u64, Vec<(Object, Object)>),
    Fields(Vec<(String, Object)>),
}

impl Inspector<'_> {
    /// Of a container whose elements are scattered, it finds at most `most`.
    pub(super) fn contents(&self, object: Object, most: usize) -> Contents {
        (object.address < self.memory.size()).then(|| self.read(object, most)).flatten().unwrap_or(Contents::Unset)
    }

    fn read(&self, object: Object, most: usize) -> Option<Contents> {
        Some(match self.ty(object.ty) {
            Type::Opaque => Contents::Plain("…".into()),
            Type::Number { size, form } => {
                Contents::Plain(number(self.bits(object, *size)?, width(object, *size), *form)?)
            }
            Type::Enum { size, names } => {
                let value = signed(self.bits(object, *size)?, width(object, *size));
                let name = names.iter().find(|(known, _)| i128::from(*known) == value);
                Contents::Plain(name.map_or_else(|| value.to_string(), |(_, name)| name.clone()))
            }
            Type::Pointer(target) => Contents::Pointer(object.at(self.bits(object, 8)? as u64, *target)),
            Type::Reference(_) => self.contents(self.referent(object)?, most),
            Type::Array { element, length } => {
                self.run(object.at(object.address, *element), self.length(length, object)?)
            }
            Type::Record(record) if record.is_standard => return self.standard(record, object, most),
            Type::Record(record) => Contents::Fields(self.fields(record, object)),
        })
    }

    pub(super) fn ty(&self, id: TypeId) -> &Type {
        &self.symbols.types[id]
    }

    /// What a reference stands for, or else the object itself.
    pub(super) fn referent(&self, object: Object) -> Option<Object> {
        match self.ty(object.ty) {
            Type::Reference(target) => Some(object.at(self.memory.u64(object.address)?, *target)),
            _ => Some(object),
        }
    }

    pub(super) fn run(&self, first: Object, length: u64) -> Contents {
        Contents::Run(Run { first, stride: self.size(first), length })
    }

    /// With those of its base classes.
    pub(super) fn fields(&self, record: &Record, object: Object) -> Vec<(String, Object)> {
        let mut all = Vec::new();
        for field in &record.fields {
            let part = Object { bits: field.bits, ..object.at(object.address.wrapping_add(field.offset), field.ty) };
            match (&field.name, self.ty(field.ty)) {
                (None, Type::Record(base)) => all.extend(self.fields(base, part)),
                (name, _) => all.extend(name.clone().map(|name| (name, part))),
            }
        }
        all
    }

    pub(super) fn size(&self, object: Object) -> u64 {
        match self.ty(object.ty) {
            Type::Opaque => 0,
            Type::Number { size, .. } | Type::Enum { size, .. } => *size,
            Type::Pointer(_) | Type::Reference(_) => 8,
            Type::Array { element, length } => {
                self.length(length, object).unwrap_or(0).saturating_mul(self.size(object.at(0, *element)))
            }
            Type::Record(record) if record.size == 0 && record.name == "basic_string" => STRING_BYTES,
            Type::Record(record) => record.size,
        }
    }

    pub(super) fn is_character(&self, ty: TypeId) -> bool {
        matches!(self.ty(ty), Type::Number { form: Form::Character, .. })
    }

    pub(super) fn address(&self, location: &Location, frame: u64, slots: u64) -> Option<u64> {
        location.iter().try_fold(0, |address: u64, step| match *step {
            Move::To(fixed) => Some(fixed),
            Move::ToFrame(offset) => frame.checked_add_signed(offset),
            Move::ToSlot(slot) => self.memory.u64(slots + 8 * slot as u64),
            Move::By(offset) => address.checked_add(offset),
            Move::Follow => self.memory.u64(address),
        })
    }

    /// The start of a text that ends in a zero.
    pub(super) fn c_text(&self, address: u64) -> Option<String> {
        let length = LONGEST_STRING.min(self.memory.size().checked_sub(address)?);
        let bytes = self.memory.bytes(address, length).filter(|_| address >= NULL_END)?;
        Some(String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next()?).into_owned())
    }

    fn length(&self, length: &Length, array: Object) -> Option<u64> {
        match length {
            Length::Fixed(length) => Some(*length),
            Length::At(location) => self.memory.u64(self.address(location, array.frame, 0)?).filter(|it| *it < 1 << 32),
        }
    }

    /// A number's bits, unless they were never set.
    fn bits(&self, object: Object, size: u64) -> Option<u128> {
        if let Some((first, width)) = object.bits {
            let bytes = self.memory.number(object.address, (first + width).div_ceil(8).into())?;
            return Some(bytes >> first & ((1 << width) - 1));
        }
        let bytes = self.memory.bytes(object.address, size).filter(|_| object.address >= NULL_END)?;
        self.memory
            .number(object.address, size)
            .filter(|_| bytes.iter().any(|byte| *byte != UNSET) || !self.finds_unset())
    }
}

fn width(object: Object, size: u64) -> u32 {
    object.bits.map_or(8 * size as u32, |(_, width)| width)
}

pub(super) fn signed(bits: u128, width: u32) -> i128 {
    let spare = 128 - width.clamp(1, 128);
    (bits << spare).cast_signed() >> spare
}

/// A number with a fraction has all bits set until it is given a value.
pub(super) fn number(bits: u128, width: u32, form: Form) -> Option<String> {
    Some(match (form, width) {
        (Form::Signed, _) => signed(bits, width).to_string(),
        (Form::Unsigned, _) => bits.to_string(),
        (Form::Truth, _) => (bits != 0).to_string(),
        (Form::Character, _) if bits == 0 => "'\\0'".into(),
        (Form::Character, _) => format!("'{}'", (bits as u8).escape_ascii()),
        (Form::Float, _) if signed(bits, width) == -1 => return None,
        (Form::Float, 32) => format!("{:?}", f32::from_bits(bits as u32)),
        (Form::Float, 64) => format!("{:?}", f64::from_bits(bits as u64)),
        (Form::Float, _) => format!("{:?}", nearest_double(bits)),
    })
}

/// Of a `long double`, which is stored as a quad.
fn nearest_double(bits: u128) -> f64 {
    const FRACTION_BITS: i32 = 112;
    const BIAS: i32 = 16383;
    let (exponent, fraction) = ((bits >> FRACTION_BITS) as i32 & 0x7fff, bits & ((1 << FRACTION_BITS) - 1));
    let size = match exponent {
        0 => 0.0,
        0x7fff if fraction != 0 => f64::NAN,
        _ => (1.0 + fraction as f64 / 2f64.powi(FRACTION_BITS)) * 2f64.powi(exponent - BIAS),
    };
    if bits >> 127 == 1 { -size } else { size }
}
