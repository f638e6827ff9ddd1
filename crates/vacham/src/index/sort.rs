//! Pairs of slots as numbers, and their order.

use crate::growth;

const MOST_DIGIT_BITS: u32 = 11;

/// Orders by the lower slot, then by the higher.
#[inline]
pub(crate) fn pair_key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[inline]
pub(crate) fn pair_slots(key: u64) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

/// A radix sort over only the bits that `slots` slots need.
#[inline(never)]
pub(crate) fn sort_pairs(keys: &mut Vec<u64>, scratch: &mut Vec<u64>, slots: usize) {
    growth::resize(scratch, keys.len(), 0);
    if keys.len() < 256 {
        return keys.sort_unstable();
    }
    let bits = slots.next_power_of_two().ilog2().max(1);
    let digits = bits.div_ceil(MOST_DIGIT_BITS);
    let width = bits.div_ceil(digits);
    for digit in 0..digits {
        sort_by_digit(keys, scratch, digit * width, width);
        std::mem::swap(keys, scratch);
    }
    for digit in 0..digits {
        sort_by_digit(keys, scratch, 32 + digit * width, width);
        std::mem::swap(keys, scratch);
    }
}

fn sort_by_digit(keys: &[u64], sorted: &mut [u64], shift: u32, width: u32) {
    let digit = |key: u64| (key >> shift) as usize & ((1 << width) - 1) & ((1 << MOST_DIGIT_BITS) - 1);
    let mut next = [0_u32; 1 << MOST_DIGIT_BITS];
    keys.iter().for_each(|&key| next[digit(key)] += 1);
    let mut total = 0;
    for count in &mut next[..1 << width] {
        total += std::mem::replace(count, total);
    }
    for &key in keys {
        sorted[next[digit(key)] as usize] = key;
        next[digit(key)] += 1;
    }
}
