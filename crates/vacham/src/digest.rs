//! The hash behind checksums. It is ours because its value must not change with the target or the compiler.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    #[inline]
    pub(crate) fn word(&mut self, word: u64) -> &mut Self {
        let product = u128::from(self.0 ^ word ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(self.0.rotate_left(23));
        self
    }

    #[inline]
    pub(crate) fn pair(&mut self, high: u32, low: u32) -> &mut Self {
        self.word(u64::from(high) << 32 | u64::from(low))
    }

    /// Both zeros hash alike, as they compare alike.
    #[inline]
    pub(crate) fn vector(&mut self, vector: Vec2) -> &mut Self {
        self.pair((vector.x + 0.0).to_bits(), (vector.y + 0.0).to_bits())
    }

    pub(crate) fn points(&mut self, points: &[Vec2]) -> &mut Self {
        points.iter().fold(self.word(points.len() as u64), |digest, &point| digest.vector(point))
    }

    #[inline]
    pub(crate) fn finish(&mut self) -> u64 {
        self.word(0).0
    }
}
