//! A function's instructions, each with its price and with what the first pass found about it.

use std::iter::Peekable;
use std::slice::Iter;

use wasmparser::{FunctionBody, Operator, OperatorsReader};

use crate::Rejection;
use crate::body::Context;
use crate::cost::{self, Class};
use crate::facts::{Facts, LabelFacts, price};
use crate::nan::Shape;
use crate::operators::opens_label;

#[derive(Clone)]
pub(crate) struct Step<'a> {
    pub operator: Operator<'a>,
    /// Its encoding. That of a `br` or `br_if` is not used, so their depths may change.
    pub bytes: &'a [u8],
    pub price: u64,
    /// An `if` that is seldom entered.
    pub is_rare: bool,
    /// For one that opens a label.
    pub label: LabelFacts,
    /// For a load that follows a chain, its number within its loop.
    pub chain: Option<usize>,
    /// The shape of its result, if a NaN there must be made canonical.
    pub nan: Option<Shape>,
}

impl<'a> Step<'a> {
    /// One that the guest does not have, and so does not pay for.
    pub fn free(operator: Operator<'a>, bytes: &'a [u8]) -> Self {
        Self { operator, bytes, price: 0, is_rare: false, label: LabelFacts::default(), chain: None, nan: None }
    }
}

pub(crate) struct Steps<'a> {
    context: &'a Context<'a>,
    operators: OperatorsReader<'a>,
    labels: Iter<'a, LabelFacts>,
    nan_sources: Peekable<Iter<'a, (usize, Shape)>>,
    chain_loads: Peekable<Iter<'a, (usize, usize)>>,
    classes: Peekable<Iter<'a, (usize, Class)>>,
}

impl<'a> Steps<'a> {
    pub fn new(context: &'a Context<'a>, body: &FunctionBody<'a>, facts: &'a Facts) -> Result<Self, Rejection> {
        Ok(Self {
            context,
            operators: body.get_operators_reader()?,
            labels: facts.labels[1..].iter(),
            nan_sources: facts.nan_sources.iter().peekable(),
            chain_loads: facts.chain_loads.iter().peekable(),
            classes: facts.classes.iter().peekable(),
        })
    }

    fn read(&mut self) -> Result<Step<'a>, Rejection> {
        let (operator, offset) = self.operators.read_with_offset()?;
        let input = self.context.input;
        let (bytes, following) = input.wasm[offset..].split_at(self.operators.original_position() - offset);
        let is_rare = matches!(operator, Operator::If { .. }) && input.origin.marks_as_rare(following);
        let price = match (take_at(&mut self.classes, offset), self.context.routine_called(&operator)) {
            _ if is_rare => cost::RARE_BRANCH,
            (Some(class), _) => cost::of_class(class),
            (_, Some(routine)) => routine.price,
            _ => price(&operator)?,
        };
        let label = opens_label(&operator).then(|| self.labels.next()).flatten().copied().unwrap_or_default();
        let (chain, nan) = (take_at(&mut self.chain_loads, offset), take_at(&mut self.nan_sources, offset));
        Ok(Step { operator, bytes, price, is_rare, label, chain, nan })
    }
}

impl<'a> Iterator for Steps<'a> {
    type Item = Result<Step<'a>, Rejection>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.operators.eof()).then(|| self.read())
    }
}

fn take_at<T: Copy>(by_offset: &mut Peekable<Iter<(usize, T)>>, offset: usize) -> Option<T> {
    by_offset.next_if(|(at, _)| *at == offset).map(|(_, found)| *found)
}
