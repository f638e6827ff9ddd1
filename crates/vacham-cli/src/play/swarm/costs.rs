//! What each stage of a tick costs.

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Steer,
    Rebuild,
    Separate,
    Aim,
    Walls,
    Draw,
}

/// A running average of each stage's time.
pub(super) struct Costs {
    /// Tells the time, in seconds.
    clock: fn() -> f64,
    lap_start: f64,
    milliseconds: [Option<f32>; 6],
}

impl Costs {
    const NAMES: [&str; 6] = ["steer", "rebuild", "separate", "aim", "walls", "draw"];

    pub(super) fn new(clock: fn() -> f64) -> Self {
        Self { clock, lap_start: 0.0, milliseconds: [None; 6] }
    }

    pub(super) fn start(&mut self) {
        self.lap_start = (self.clock)();
    }

    /// Charges the time since the last lap, or the start, to `stage`.
    pub(super) fn lap(&mut self, stage: Stage) {
        let began = std::mem::replace(&mut self.lap_start, (self.clock)());
        let taken = (self.lap_start - began).max(0.0) as f32 * 1000.0;
        let average = self.milliseconds[stage as usize].get_or_insert(taken);
        *average += (taken - *average) * 0.05;
    }

    pub(super) fn milliseconds(&self) -> impl Iterator<Item = (&'static str, f32)> {
        Self::NAMES.into_iter().zip(self.milliseconds.map(Option::unwrap_or_default))
    }
}
