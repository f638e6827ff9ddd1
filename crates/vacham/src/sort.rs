//! Sorting for the short lists of rare types.
//!
//! The standard sort is 7 kB of code for each type and order, which in wasm every player downloads. Only equal items may
//! tie, so that both ways give the same list.

use std::cmp::Ordering;

#[inline]
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") { shell_sort(items, compare) } else { items.sort_unstable_by(compare) }
}

#[inline]
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if cfg!(target_family = "wasm") { by(items, |a, b| key(a).cmp(&key(b))) } else { items.sort_unstable_by_key(key) }
}

/// With Knuth's gaps: 1, 4, 13 and so on.
fn shell_sort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut gap = 1;
    while gap < items.len() / 9 {
        gap = 3 * gap + 1;
    }
    while gap > 0 {
        for mut at in gap..items.len() {
            while at >= gap && compare(&items[at], &items[at - gap]).is_lt() {
                items.swap(at, at - gap);
                at -= gap;
            }
        }
        gap /= 3;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_small_sort_agrees_with_the_standard_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in (0..60).chain([1000]) {
            let mut items: Vec<_> = (0..len).map(|_| rng.u32(..=len)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::shell_sort(&mut items, u32::cmp);
            assert_eq!(items, expected);
        }
    }
}
