//! Pairs of slots as numbers, and their order.

use crate::growth;

const MOST_DIGIT_BITS: u32 = 12;
/// Sorting by this many bits of the higher slot leaves about one pair in thirty out of order.
const SPARE_BITS: u32 = 4;

/// Orders by the lower slot, then by the higher.
#[inline]
pub(crate) fn pair_key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[inline]
pub(crate) fn pair_slots(key: u64) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

/// Drops those of the pairs from `first` on that `is_kept` refuses, with no branch that depends on it.
#[inline(always)]
pub(crate) fn retain_pairs(pairs: &mut Vec<u64>, first: usize, mut is_kept: impl FnMut(u32, u32) -> bool) {
    const DROPPED: u64 = u64::MAX;
    let (rest, mut len) = (&mut pairs[first..], 0);
    // Two passes, since a store that waits for its address would hold up the scattered reads after it.
    for pair in rest.iter_mut() {
        let (a, b) = pair_slots(*pair);
        *pair = std::hint::select_unpredictable(is_kept(a, b), *pair, DROPPED);
    }
    for at in 0..rest.len() {
        let pair = rest[at];
        rest[len] = pair;
        len += usize::from(pair != DROPPED);
    }
    pairs.truncate(first + len);
}

/// A radix sort by the lower slot and the top of the higher, which leaves few pairs out of order to be put right.
#[inline(never)]
pub(crate) fn sort_pairs(keys: &mut Vec<u64>, scratch: &mut Vec<u64>, slots: usize) {
    growth::resize(scratch, keys.len(), 0);
    if keys.len() < 256 {
        return keys.sort_unstable();
    }
    let slot_bits = slots.next_power_of_two().ilog2().max(1);
    // The more pairs each slot has, the more bits it takes to tell them apart.
    let wanted = (slot_bits + SPARE_BITS + (keys.len() / slots.max(1)).max(1).ilog2()).min(2 * slot_bits);
    let digits = wanted.div_ceil(MOST_DIGIT_BITS);
    let width = if digits * MOST_DIGIT_BITS < 2 * slot_bits { wanted } else { 2 * slot_bits }.div_ceil(digits);
    // Taking this from a key for each unit of its lower slot leaves the two slots side by side.
    let (gap, left_out) = ((1 << 32) - (1 << slot_bits), (2 * slot_bits).saturating_sub(digits * width));
    let from_bit = |key: u64, shift: u32| (key - (key >> 32) * gap) >> shift;
    for shift in (0..digits).map(|digit| left_out + digit * width) {
        sort_by_digit(keys, scratch, width, |key| from_bit(key, shift));
        std::mem::swap(keys, scratch);
    }
    if left_out > 0 {
        sort_ties(keys, |key| from_bit(key, left_out));
    }
}

/// Finishes a list that is in order of `rank`.
fn sort_ties(mut keys: &mut [u64], rank: impl Fn(u64) -> u64) {
    while let Some(at) = keys.windows(2).position(|pair| pair[0] > pair[1]) {
        let is_tied = |&&key: &&u64| rank(key) == rank(keys[at]);
        let start = at - keys[..at].iter().rev().take_while(is_tied).count();
        let end = at + keys[at..].iter().take_while(is_tied).count();
        keys[start..end].sort_unstable();
        keys = &mut keys[end..];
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
    let mut place_of = |key: u64| {
        next[digit(key)] += 1;
        next[digit(key)] as usize - 1
    };
    // A few at a time, since a store that waits for its address holds up the reads after it.
    let (groups, rest) = keys.as_chunks::<4>();
    for &group in groups {
        group.map(&mut place_of).into_iter().zip(group).for_each(|(place, key)| sorted[place] = key);
    }
    rest.iter().for_each(|&key| sorted[place_of(key)] = key);
}

#[cfg(test)]
#[test]
fn pairs_sort_as_numbers_do_in_a_world_of_any_size() {
    let mut rng = fastrand::Rng::with_seed(1);
    for slots in (0..=25).flat_map(|bits| [1 << bits, (1 << bits) + 1]) {
        // Half of them are among a few slots, so that many tie.
        let mut slot = |number: u32| rng.u32(..if number.is_multiple_of(2) { slots } else { slots.min(40) });
        let mut keys = Vec::from_iter((0..1000).map(|number| pair_key(slot(number), slot(number))));
        let mut expected = keys.clone();
        expected.sort_unstable();
        sort_pairs(&mut keys, &mut Vec::new(), slots as usize);
        assert_eq!(keys, expected);
    }
}
