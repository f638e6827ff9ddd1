//! Pairs of slots as numbers, and their order.

use crate::growth;

const MOST_DIGIT_BITS: u32 = 12;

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
    let slot_bits = slots.next_power_of_two().ilog2().max(1);
    let digits = (2 * slot_bits).div_ceil(MOST_DIGIT_BITS);
    let width = (2 * slot_bits).div_ceil(digits);
    // Taking this from a key for each unit of its lower slot leaves the two slots side by side.
    let gap = (1 << 32) - (1 << slot_bits);
    for shift in (0..digits).map(|digit| digit * width) {
        sort_by_digit(keys, scratch, width, |key| (key - (key >> 32) * gap) >> shift);
        std::mem::swap(keys, scratch);
    }
}

fn sort_by_digit(keys: &[u64], sorted: &mut [u64], width: u32, shifted: impl Fn(u64) -> u64) {
    let digit = |key: u64| shifted(key) as usize & ((1 << width) - 1) & ((1 << MOST_DIGIT_BITS) - 1);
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

#[cfg(test)]
#[test]
fn pairs_sort_as_numbers_do_in_a_world_of_any_size() {
    let mut rng = fastrand::Rng::with_seed(1);
    for slots in (0..=25).flat_map(|bits| [1 << bits, (1 << bits) + 1]) {
        let mut keys = Vec::from_iter((0..1000).map(|_| pair_key(rng.u32(..slots), rng.u32(..slots))));
        let mut expected = keys.clone();
        expected.sort_unstable();
        sort_pairs(&mut keys, &mut Vec::new(), slots as usize);
        assert_eq!(keys, expected);
    }
}
