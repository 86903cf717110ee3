//! A guest's memory, which the judge can reach only through JavaScript.

use js_sys::{ArrayBuffer, DataView, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasmjudge_core::wasi::Memory;

use crate::js;

/// Up to this length, copying word by word costs less than making the two arrays that a bulk copy needs.
const SHORT: usize = 32;

/// Kept from call to call, since engines are slow to make views.
pub struct View {
    memory: WebAssembly::Memory,
    buffer: ArrayBuffer,
    words: DataView,
    size: u64,
}

impl View {
    pub fn of(memory: WebAssembly::Memory) -> Self {
        let buffer: ArrayBuffer = memory.buffer().unchecked_into();
        let size = js::byte_length(&buffer) as u64;
        Self { words: js::WholeView::new(&buffer).unchecked_into(), memory, buffer, size }
    }

    /// Follows any growth, which leaves the old buffer empty.
    pub fn refreshed(&mut self) -> &mut Self {
        if js::byte_length(&self.buffer) == 0.0 {
            *self = Self::of(self.memory.clone());
        }
        self
    }

    fn range(&self, address: u32, length: usize) -> Uint8Array {
        Uint8Array::new_with_byte_offset_and_length(&self.buffer, address, length as u32)
    }
}

impl Memory for View {
    fn size(&self) -> u64 {
        self.size
    }

    fn read(&self, address: u32, into: &mut [u8]) {
        if into.len() > SHORT {
            return self.range(address, into.len()).copy_to(into);
        }
        let (mut at, (words, bytes)) = (address as usize, into.as_chunks_mut());
        for word in words {
            *word = self.words.get_int32_endian(at, true).to_le_bytes();
            at += word.len();
        }
        (at..).zip(bytes).for_each(|(at, byte)| *byte = self.words.get_uint8(at));
    }

    fn write(&mut self, address: u32, from: &[u8]) {
        if from.len() > SHORT {
            return self.range(address, from.len()).copy_from(from);
        }
        let (mut at, (words, bytes)) = (address as usize, from.as_chunks());
        for word in words {
            self.words.set_int32_endian(at, i32::from_le_bytes(*word), true);
            at += word.len();
        }
        (at..).zip(bytes).for_each(|(at, byte)| self.words.set_uint8(at, *byte));
    }
}
