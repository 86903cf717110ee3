//! A guest's memory, in which any address may be a bad one.

/// A guest's memory, as its host exposes it. Callers keep every range inside [`Memory::size`].
pub trait Memory {
    /// Its length in bytes.
    fn size(&self) -> u64;
    /// Copies out of it.
    fn read(&self, address: u32, into: &mut [u8]);
    /// Copies into it.
    fn write(&mut self, address: u32, bytes: &[u8]);
}

impl Memory for &mut [u8] {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read(&self, address: u32, into: &mut [u8]) {
        into.copy_from_slice(&self[address as usize..][..into.len()]);
    }

    fn write(&mut self, address: u32, bytes: &[u8]) {
        self[address as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

impl dyn Memory + '_ {
    pub(crate) fn bytes(&self, address: u64, length: u64) -> Option<Vec<u8>> {
        self.holds(address, length).then(|| {
            let mut bytes = vec![0; length as usize];
            self.read(address as u32, &mut bytes);
            bytes
        })
    }

    /// An unsigned number of up to 16 bytes.
    pub(crate) fn number(&self, address: u64, length: u64) -> Option<u128> {
        let mut bytes = [0; 16];
        let wanted = bytes.get_mut(..length as usize).filter(|_| self.holds(address, length))?;
        self.read(address as u32, wanted);
        Some(u128::from_le_bytes(bytes))
    }

    pub(crate) fn u32(&self, address: u64) -> Option<u32> {
        self.number(address, 4).map(|number| number as u32)
    }

    pub(crate) fn u64(&self, address: u64) -> Option<u64> {
        self.number(address, 8).map(|number| number as u64)
    }

    pub(crate) fn put(&mut self, address: u64, bytes: &[u8]) {
        if self.holds(address, bytes.len() as u64) {
            self.write(address as u32, bytes);
        }
    }

    fn holds(&self, address: u64, length: u64) -> bool {
        address.checked_add(length).is_some_and(|end| end <= self.size())
    }
}
