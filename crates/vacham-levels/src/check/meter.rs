//! Counts the work done against the budget, and tells the caller how it goes.

use std::ops::ControlFlow;

use super::CheckError;

/// Ticks between two reports of progress: a few hundredths of a second.
const REPORT_EVERY: u64 = 1 << 17;

/// How far a check has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Ticks simulated so far.
    pub ticks: u64,
    /// The most that will be. A search usually ends long before.
    pub budget: u64,
    /// Pickups and goals reached so far.
    pub reached: usize,
    /// Pickups and goals in all.
    pub items: usize,
}

/// Why a search ended early.
pub(super) enum Halt {
    CutShort,
    Failed(CheckError),
}

impl From<vacham::Error> for Halt {
    fn from(error: vacham::Error) -> Self {
        Self::Failed(error.into())
    }
}

/// Whether `work` ran to its end.
pub(super) fn finished(work: Result<(), Halt>) -> Result<bool, CheckError> {
    match work {
        Ok(()) => Ok(true),
        Err(Halt::CutShort) => Ok(false),
        Err(Halt::Failed(error)) => Err(error),
    }
}

pub(super) type Watcher<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

pub(super) struct Meter<'a> {
    pub(super) progress: Progress,
    next_report: u64,
    watcher: Watcher<'a>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: u64, items: usize, watcher: Watcher<'a>) -> Self {
        Self { progress: Progress { ticks: 0, budget, reached: 0, items }, next_report: 0, watcher }
    }

    /// Pays for `ticks` of simulation, or for other work that takes as much time or memory.
    #[inline]
    pub(super) fn spend(&mut self, ticks: u64) -> Result<(), Halt> {
        if ticks > self.progress.budget - self.progress.ticks {
            return Err(Halt::CutShort);
        }
        self.progress.ticks += ticks;
        if self.progress.ticks >= self.next_report {
            self.next_report = self.progress.ticks + REPORT_EVERY;
            if (self.watcher)(self.progress).is_break() {
                return Err(Halt::CutShort);
            }
        }
        Ok(())
    }
}
