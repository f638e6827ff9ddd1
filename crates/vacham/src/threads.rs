//! Shares a world's work among rayon's threads with the `parallel` feature, and runs it in turn without.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Fewer queries or moves than this are not worth waking a thread for.
const WORTH_SHARING: usize = 1024;

/// Whether a batch of this many goes to threads.
pub(crate) fn shares(items: usize) -> bool {
    items >= WORTH_SHARING && count() > 1
}

/// Whether a step's work on this many changed colliders goes to threads. Each costs far less than a query.
pub(crate) fn shares_step(colliders: usize) -> bool {
    colliders >= 12_000 && count() > 1
}

pub(crate) fn count() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Runs `work` on each item and its number: side by side, if there are several.
pub(crate) fn each<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        return items.par_iter_mut().enumerate().for_each(|(number, item)| work(number, item));
    }
    items.iter_mut().enumerate().for_each(|(number, item)| work(number, item));
}

/// Runs `work` and `chore`: side by side, if they are to be shared.
pub(crate) fn beside<R: Send>(is_shared: bool, work: impl FnOnce() -> R + Send, chore: impl FnOnce() + Send) -> R {
    if is_shared {
        #[cfg(feature = "parallel")]
        return rayon::join(work, chore).0;
    }
    chore();
    work()
}

/// Replaces `results` with what `work` gives for each item, in order.
pub(crate) fn map_into<T: Sync, R: Send>(items: &[T], results: &mut Vec<R>, work: impl Fn(&T) -> R + Sync) {
    if shares(items.len()) {
        #[cfg(feature = "parallel")]
        return items.par_iter().with_min_len(WORTH_SHARING / 8).map(&work).collect_into_vec(results);
    }
    results.clear();
    results.extend(items.iter().map(work));
}

/// [`map_into`], for work with two results.
pub(crate) fn map_into_both<T: Sync, A: Send, B: Send>(
    items: &[T],
    firsts: &mut Vec<A>,
    seconds: &mut Vec<B>,
    work: impl Fn(&T) -> (A, B) + Sync,
) {
    if shares(items.len()) {
        #[cfg(feature = "parallel")]
        return items.par_iter().with_min_len(WORTH_SHARING / 8).map(&work).unzip_into_vecs(firsts, seconds);
    }
    firsts.clear();
    seconds.clear();
    for (first, second) in items.iter().map(work) {
        firsts.push(first);
        seconds.push(second);
    }
}
