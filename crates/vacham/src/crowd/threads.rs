//! Shares work among rayon's threads with the `parallel` feature, and runs it in turn without.

/// Fewer agents than this are not worth waking a thread for.
pub(super) const WORTH_SHARING: usize = 16_384;

/// Runs both, side by side if there are threads and enough `agents` to pay for them.
pub(super) fn join(agents: usize, left: impl FnOnce() + Send, right: impl FnOnce() + Send) {
    if shares(agents) {
        #[cfg(feature = "parallel")]
        return rayon::join(left, right).0;
    }
    left();
    right();
}

/// Whether work on this many agents goes to threads.
pub(super) fn shares(agents: usize) -> bool {
    agents >= WORTH_SHARING && crate::threads::shares(agents)
}

pub(super) fn sort(keys: &mut [u64]) {
    if shares(keys.len()) {
        #[cfg(feature = "parallel")]
        return rayon::slice::ParallelSliceMut::par_sort_unstable(keys);
    }
    keys.sort_unstable();
}

#[cfg(feature = "parallel")]
pub(super) use mailboxes::Mailboxes;

#[cfg(feature = "parallel")]
mod mailboxes {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::sync::{Mutex, PoisonError};

    use glam::Vec2;
    use rayon::prelude::*;

    use super::WORTH_SHARING;
    use crate::crowd::columns;
    use crate::crowd::separation::Deliver;

    /// One word for each agent. Threads work through the agents in the index's order, and post each push here.
    #[derive(Default)]
    pub(in crate::crowd) struct Mailboxes(Mutex<Vec<AtomicU64>>);

    impl Mailboxes {
        /// Runs `task(number, count, deliver)` for every number below some count, and gathers what they deliver.
        pub(in crate::crowd) fn gather(&self, pushes: &mut [Vec2], task: impl Fn(usize, usize, Deliver) + Sync) {
            // Borrowed, not locked for the whole call: a waiting thread may pick up another call on this crowd.
            let home = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let mut boxes = std::mem::take(&mut *home());
            columns::reserve(&mut boxes, pushes.len());
            boxes.resize_with(pushes.len(), AtomicU64::default);

            let tasks = pushes.len().div_ceil(WORTH_SHARING / 4);
            (0..tasks).into_par_iter().for_each(|number| {
                task(number, tasks, &mut |indexes, pushes| {
                    for (&index, push) in indexes.iter().zip(pushes) {
                        let word = u64::from(push.x.to_bits()) | u64::from(push.y.to_bits()) << 32;
                        boxes[index as usize].store(word, Relaxed);
                    }
                });
            });
            pushes.par_iter_mut().zip(&boxes).with_min_len(WORTH_SHARING).for_each(|(push, word)| {
                let word = word.load(Relaxed);
                *push = Vec2::new(f32::from_bits(word as u32), f32::from_bits((word >> 32) as u32));
            });
            *home() = boxes;
        }
    }

    /// They hold nothing between calls.
    impl Clone for Mailboxes {
        fn clone(&self) -> Self {
            Self::default()
        }
    }
}
