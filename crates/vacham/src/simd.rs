//! Chooses the instruction set that the vector kernels run on.

use fearless_simd::Level;

/// The best level that this processor has, or scalar code with the `no-simd` feature.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(feature = "no-simd")]
    return Level::fallback();
    #[cfg(not(feature = "no-simd"))]
    Level::new()
}
