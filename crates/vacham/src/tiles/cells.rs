//! The cells' codes, in chunks that clones share until one writes.

use std::sync::Arc;

/// Editing a shared map copies this many cells, not all of them.
const CHUNK: usize = 4096;

/// A code of 16 bits for each cell. Most maps have under 256 different tiles, and then only the low bytes are stored.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    low: Plane,
    high: Option<Plane>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Plane(Arc<[Arc<[u8]>]>);

impl Plane {
    fn new(len: usize) -> Self {
        let zeros: Arc<[u8]> = vec![0; len.min(CHUNK)].into();
        Self(std::iter::repeat_n(zeros, len.div_ceil(CHUNK)).collect())
    }

    #[inline]
    fn get(&self, index: usize) -> u8 {
        self.0[index / CHUNK][index % CHUNK]
    }

    fn set(&mut self, index: usize, byte: u8) {
        if self.get(index) != byte {
            Arc::make_mut(&mut Arc::make_mut(&mut self.0)[index / CHUNK])[index % CHUNK] = byte;
        }
    }
}

impl Cells {
    /// All with code 0.
    pub(super) fn new(len: usize) -> Self {
        Self { low: Plane::new(len), high: None, len }
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u16 {
        u16::from_le_bytes([self.low.get(index), self.high.as_ref().map_or(0, |high| high.get(index))])
    }

    /// Four in a row, unless they are in two chunks or need their high bytes.
    #[inline(always)]
    pub(super) fn four(&self, index: usize) -> Option<u64> {
        let bytes = self.low.0.get(index / CHUNK)?.get(index % CHUNK..index % CHUNK + 4)?;
        self.high.is_none().then_some(u32::from_le_bytes(bytes.try_into().ok()?).into())
    }

    pub(super) fn set(&mut self, index: usize, code: u16) {
        let [low, high] = code.to_le_bytes();
        self.low.set(index, low);
        if high != 0 || self.high.is_some() {
            self.high.get_or_insert_with(|| Plane::new(self.len)).set(index, high);
        }
    }
}
