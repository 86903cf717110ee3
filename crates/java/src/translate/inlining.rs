//! Copies small methods into their callers. Wasmtime inlines nothing, and no engine does across modules.

use super::frame::{Frame, Outline};
use super::{Translator, Value};
use crate::class::{Code, INITIALIZER};
use crate::function::{Exit, Expression, Statement};
use crate::link::Stage;
use crate::link::world::{MethodId, World};
use crate::{Result, desugar, runtime};

/// Sizes in instructions. A getter is no larger than the call of it.
const TRIVIAL: usize = 5;
/// The library is downloaded and translated whole, so it inlines little outside its loops.
const IN_LIBRARY: usize = 9;
const IN_LIBRARY_LOOP: usize = 24;
/// A program's compile sees the library's methods up to this size.
const IN_PROGRAM: usize = 40;
/// For all that is inlined in one method, trivial methods apart.
const BUDGET: usize = 1500;
/// Trivial methods that call each other can multiply without end, so a program has limits that count them too.
const MOST_IN_METHOD: usize = 4 * BUDGET;
const MOST_IN_PROGRAM: usize = 100 * BUDGET;
const DEEPEST: usize = 8;

pub fn is_slow_path(world: &World, method: MethodId) -> bool {
    world[method].name.ends_with(runtime::SLOW_SUFFIX) && world[method.0].package() == runtime::PACKAGE
}

/// Its size without the paths that throw, if it can be inlined at all.
pub fn size(world: &World, method: MethodId) -> Option<usize> {
    let is_plain = |code: &&Code| code.handlers.is_empty() && code.instructions.len() <= 2 * IN_PROGRAM;
    let code = world[method].code.as_deref().filter(is_plain)?;
    let is_cold = Outline::of(code).is_cold;
    let size = code.live_instructions().filter(|(index, _)| !is_cold[*index]).count();
    let is_wanted = !is_slow_path(world, method) && !desugar::is_concatenation(&world[method]);
    (is_wanted && (1..=IN_PROGRAM).contains(&size)).then_some(size)
}

impl Translator<'_, '_> {
    pub(super) fn should_inline(&self, method: MethodId) -> bool {
        let frames = || self.callers.iter().chain([&self.frame]);
        let Some(size) = size(&self.linker.world, method) else { return false };
        if self.callers.len() >= DEEPEST || frames().any(|frame| frame.method == method) {
            return false;
        }
        let root = &self.linker.world[self.callers.first().unwrap_or(&self.frame).method];
        let runs_once = ["main", INITIALIZER].contains(&&*root.name) || desugar::is_concatenation(root);
        let is_in_loop = frames().any(|frame| frame.outline.is_in_loop[frame.index]);
        let limit = match self.linker.stage {
            _ if frames().any(|frame| frame.outline.is_cold[frame.index]) => 0,
            // That module runs once, so it should be quick to translate.
            Stage::Preparing => 0,
            Stage::Program { inlined, .. } if inlined > MOST_IN_PROGRAM || self.inlined > MOST_IN_METHOD => 0,
            _ if self.inlined > BUDGET || runs_once && !is_in_loop => TRIVIAL,
            Stage::Program { .. } => IN_PROGRAM,
            Stage::Prepared if is_in_loop => IN_LIBRARY_LOOP,
            Stage::Prepared => IN_LIBRARY,
        };
        size <= limit
    }

    pub(super) fn inline(&mut self, method: MethodId, arguments: Vec<Value>) -> Result<Option<Value>> {
        self.settle_loads();
        let (parent_site, parent_handler) = (self.site(None), self.function.blocks[self.block].handler);
        let callee = Frame { parent_site, parent_handler, ..Frame::new(&self.linker.world, method) };
        self.inlined += callee.code.instructions.len();
        if let Stage::Program { inlined, .. } = &mut self.linker.stage {
            *inlined += callee.code.instructions.len();
        }
        self.callers.push(std::mem::replace(&mut self.frame, callee));
        let mut returns = self.body(arguments)?;
        self.frame = self.callers.pop().expect("it was pushed above");

        let after = self.function.block(parent_handler);
        let kind = self.linker.world[method].result().filter(|_| returns.len() > 1);
        let variable = kind.map(|kind| self.function.variable(kind));
        for (block, value) in &mut returns {
            let block = &mut self.function.blocks[*block];
            block.exit = Exit::Goto(after);
            if let Some((variable, value)) = variable.zip(value.as_mut()) {
                let result = std::mem::replace(&mut value.expression, Expression::Variable(variable));
                block.statements.push(Statement::Set(variable, result));
            }
        }
        self.block = after;
        Ok(returns.pop().and_then(|(_, value)| value).map(|value| Value::new(value.expression, value.kind)))
    }
}
