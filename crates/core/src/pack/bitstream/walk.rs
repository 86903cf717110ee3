//! Follows the structure of a bitstream, and says in which column each number belongs.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Encoding::{self, Fixed, Variable};
use super::Transfer;
use super::bits::WORD_BITS;

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const PLAIN_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
/// The block that defines abbreviations for others, and its record that says for which.
const BLOCK_INFO: u64 = 0;
const SET_BLOCK: u64 = 1;

/// The column of all that is not a record's field.
const STRUCTURE: usize = 0;
/// Each kind of record has a column for lengths, and one for each field up to this. Later fields share that one.
const LAST_FIELD: usize = 40;

#[derive(Clone, Copy)]
enum Operand {
    Literal,
    Number(Encoding),
    /// The next operand describes its elements.
    Array,
    Blob,
}

type Abbreviation = Rc<[Operand]>;

#[derive(Default)]
struct Block {
    id: u64,
    width: u32,
    abbreviations: Vec<Abbreviation>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Plain { code: u64 },
    Abbreviated { id: u64 },
}

struct Walk<T> {
    transfer: T,
    /// The abbreviations that each kind of block starts with, and the kind that is being described.
    inherited: BTreeMap<u64, Vec<Abbreviation>>,
    described: u64,
    /// For each kind of block and of record, the column of its lengths. Those of its fields follow.
    first_columns: BTreeMap<(u64, Kind), usize>,
}

pub(super) fn walk<T: Transfer>(transfer: T) -> Option<T> {
    let mut walk = Walk { transfer, inherited: BTreeMap::new(), described: 0, first_columns: BTreeMap::new() };
    let _magic = walk.structure(Fixed(WORD_BITS))?;
    let mut blocks = vec![Block { id: u64::MAX, width: 2, ..Block::default() }];
    while blocks.len() > 1 || !walk.transfer.is_at_end() {
        let block = blocks.last_mut()?;
        match walk.structure(Fixed(block.width))? {
            END_BLOCK => {
                walk.transfer.align();
                blocks.pop();
            }
            ENTER_BLOCK => blocks.push(walk.block_header()?),
            DEFINE_ABBREVIATION if block.id == BLOCK_INFO => {
                let abbreviation = walk.abbreviation()?;
                walk.inherited.entry(walk.described).or_default().push(abbreviation);
            }
            DEFINE_ABBREVIATION => block.abbreviations.push(walk.abbreviation()?),
            PLAIN_RECORD => walk.plain_record(block.id)?,
            id => walk.abbreviated_record(block, id)?,
        }
    }
    Some(walk.transfer)
}

impl<T: Transfer> Walk<T> {
    fn structure(&mut self, encoding: Encoding) -> Option<u64> {
        self.transfer.number(STRUCTURE, encoding)
    }

    fn width(&mut self, encoding: Encoding) -> Option<u32> {
        u32::try_from(self.structure(encoding)?).ok().filter(|width| *width <= WORD_BITS)
    }

    fn block_header(&mut self) -> Option<Block> {
        let (id, width) = (self.structure(Variable(8))?, self.width(Variable(4))?);
        self.transfer.align();
        let _length = self.structure(Fixed(WORD_BITS))?;
        Some(Block { id, width, abbreviations: self.inherited.get(&id).cloned().unwrap_or_default() })
    }

    fn abbreviation(&mut self) -> Option<Abbreviation> {
        (0..self.structure(Variable(5))?).map(|_| self.operand()).collect()
    }

    fn operand(&mut self) -> Option<Operand> {
        if self.structure(Fixed(1))? == 1 {
            return self.structure(Variable(8)).map(|_| Operand::Literal);
        }
        match self.structure(Fixed(3))? {
            1 => Some(Operand::Number(Fixed(self.width(Variable(5))?))),
            2 => Some(Operand::Number(Variable(self.width(Variable(5)).filter(|width| *width > 1)?))),
            3 => Some(Operand::Array),
            4 => Some(Operand::Number(Fixed(6))),
            5 => Some(Operand::Blob),
            _ => None,
        }
    }

    fn plain_record(&mut self, block: u64) -> Option<()> {
        let code = self.structure(Variable(6))?;
        let columns = self.columns_of(block, Kind::Plain { code });
        for field in 0..self.length(columns)? {
            let number = self.field(columns, field, Variable(6))?;
            if (block, code) == (BLOCK_INFO, SET_BLOCK) {
                self.described = number;
            }
        }
        Some(())
    }

    fn abbreviated_record(&mut self, block: &Block, id: u64) -> Option<()> {
        let columns = self.columns_of(block.id, Kind::Abbreviated { id });
        let mut operands = block.abbreviations.get((id - FIRST_ABBREVIATION) as usize)?.iter().enumerate();
        while let Some((field, operand)) = operands.next() {
            match *operand {
                Operand::Literal => {}
                Operand::Number(encoding) => _ = self.field(columns, field, encoding)?,
                Operand::Array => {
                    let (_, &Operand::Number(encoding)) = operands.next()? else { return None };
                    for element in 0..self.length(columns)? {
                        self.field(columns, field + element, encoding)?;
                    }
                }
                Operand::Blob => {
                    let length = self.length(columns)?;
                    self.transfer.align();
                    self.transfer.blob(length)?;
                    self.transfer.align();
                }
            }
        }
        Some(())
    }

    fn columns_of(&mut self, block: u64, kind: Kind) -> usize {
        let next = STRUCTURE + 1 + self.first_columns.len() * (LAST_FIELD + 2);
        *self.first_columns.entry((block, kind)).or_insert(next)
    }

    fn length(&mut self, columns: usize) -> Option<usize> {
        self.transfer.number(columns, Variable(6))?.try_into().ok()
    }

    fn field(&mut self, columns: usize, field: usize, encoding: Encoding) -> Option<u64> {
        self.transfer.number(columns + 1 + field.min(LAST_FIELD), encoding)
    }
}
