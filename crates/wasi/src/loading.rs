//! A pack's request to load code, `judge_load(module, length, slot)`, by which Python runs its compiled loops.
//!
//! The call blocks while the host compiles and links the module. When it is repeated, it writes the place that the
//! module's function has in the guest's table.

use wasmjudge_meter::abi::{LOADED_BYTES, LOADED_MODULES};
use wasmjudge_meter::cost;

use crate::abi::Errno;
use crate::interrupt::Interrupt;
use crate::memory::GuestMemory;
use crate::{Ending, Process};

#[derive(Default)]
pub(crate) struct Loading {
    /// How many modules it has asked for.
    count: u32,
    asked: Option<ModuleToLoad>,
    answer: Option<Loaded>,
    /// The price of the call that has just ended.
    pub price: u64,
}

/// A module that a guest has asked for.
pub struct ModuleToLoad {
    /// It has yet to be metered.
    pub wasm: Vec<u8>,
    /// Where in the guest's table its function goes.
    pub slot: u32,
}

/// What a host made of a module.
#[derive(Clone, Copy)]
pub enum Loaded {
    /// Its function is in the table.
    Linked,
    /// The meter refused it, or its imports do not fit, which is the same on every host.
    Rejected,
}

impl Process {
    /// The module that a blocked call waits for, if it does. The host answers with [`Process::finish_loading`].
    pub fn take_module_to_load(&mut self) -> Option<ModuleToLoad> {
        self.loading.asked.take()
    }

    /// Lets the call be repeated.
    pub fn finish_loading(&mut self, answer: Loaded) {
        self.loading.answer = Some(answer);
    }

    pub(crate) fn load(
        &mut self,
        guest: &mut GuestMemory,
        module: u64,
        length: u64,
        slot: u64,
    ) -> Result<(), Interrupt> {
        if length > LOADED_BYTES || self.loading.count == LOADED_MODULES {
            return Err(Errno::NotSupported.into());
        }
        let price = cost::LOADED_MODULE + length * cost::LOADED_BYTE;
        if price > self.fuel {
            return Err(Interrupt::End(Ending::OutOfTime));
        }
        let Some(answer) = self.loading.answer.take() else {
            self.loading.asked = Some(ModuleToLoad { wasm: guest.get(module, length)?, slot: self.loading.count + 1 });
            return Err(Interrupt::Loading);
        };
        (self.loading.count, self.loading.price) = (self.loading.count + 1, price);
        match answer {
            Loaded::Linked => Ok(guest.put_u32(slot, self.loading.count as usize)?),
            Loaded::Rejected => Err(Errno::Invalid.into()),
        }
    }
}
