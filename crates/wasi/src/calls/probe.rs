//! The call by which a guest that is being watched reports to the judge. It costs no fuel.

use wasmjudge_inspect::{Observations, Progress, Reply};
use wasmjudge_meter::{Syscall, abi};

use crate::{Ending, Memory, Process};

impl Process {
    pub(crate) fn probe(&mut self, memory: &mut dyn Memory, arguments: [u64; Syscall::ARGUMENTS]) -> i64 {
        let (arguments, progress) = (std::array::from_fn(|index| arguments[index] as u32), self.progress());
        if let Some(Reply::Continue(result)) = self.recorder.as_mut().map(|it| it.report(memory, arguments, progress)) {
            return abi::reply(result, 0);
        }
        self.ending = Some(Ending::OutOfTime);
        abi::STOP
    }

    pub(crate) fn observations(&mut self, memory: &dyn Memory) -> Option<Box<Observations>> {
        Some(self.recorder.take()?.finish(memory, self.progress()).into())
    }

    fn progress(&self) -> Progress {
        let stdin = self.descriptors.0.first().copied().flatten().filter(|it| it.inode().ok() == self.stdin);
        let input = stdin.map_or(0, |stdin| stdin.position) + self.typed_bytes as u64;
        Progress { fuel: self.request.limits.fuel - self.fuel, input, output: self.output_bytes }
    }
}
