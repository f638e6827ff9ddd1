//! Times libraries in turn, so that a busy moment on the machine falls on them alike.

use std::{cell::Cell, fmt, hint::black_box, time::Instant};

use cpu_time::ThreadTime;

thread_local! {
    /// Leaves out the time that this thread waits for a core. The study of threads is timed elsewhere, by the wall.
    pub static BY_CPU_TIME: Cell<bool> = const { Cell::new(false) };
}

/// What a library computed, printed as `count/sum`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Check {
    pub count: u64,
    pub sum: f64,
    /// How many characters ended inside the ground.
    pub sunk: usize,
}

impl Check {
    pub fn add(&mut self, value: f32) {
        self.count += 1;
        self.sum += f64::from(value);
    }

    /// Records one enter or exit event.
    pub fn event(&mut self, a: u32, b: u32) {
        self.add((a + b) as f32);
    }

    /// Whether the counts and the sums each differ by at most the share `tolerance` of this one's.
    pub fn agrees_with(&self, other: &Self, tolerance: f64) -> bool {
        let is_close = |a: f64, b: f64| (a - b).abs() <= tolerance * a.abs();
        is_close(self.count as f64, other.count as f64) && is_close(self.sum, other.sum)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{:.0}", self.count, self.sum)?;
        if self.sunk > 0 { write!(f, " ({} sunk)", self.sunk) } else { Ok(()) }
    }
}

/// Milliseconds per frame after warm-up, and the checksum.
pub struct Outcome {
    ms: Vec<f64>,
    pub check: Check,
}

pub type Peer<Scene> = (&'static str, fn(&Scene) -> Outcome);

/// A name, and one run of a workload.
pub type Entrant<'a> = (&'static str, &'a dyn Fn() -> Outcome);

/// One entrant's figures. Each is taken over the frames of a run, and is then the median of the runs.
#[derive(Clone, Copy)]
pub struct Row {
    pub name: &'static str,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub check: Check,
}

pub fn timed<R>(ms: &mut Vec<f64>, work: impl FnOnce() -> R) -> R {
    let (cpu_start, start) = (BY_CPU_TIME.get().then(ThreadTime::now), Instant::now());
    let result = black_box(work());
    ms.push(cpu_start.map_or_else(|| start.elapsed(), |start| start.elapsed()).as_secs_f64() * 1e3);
    result
}

/// The first quarter of the frames is warm-up.
pub fn outcome(mut ms: Vec<f64>, check: Check) -> Outcome {
    Outcome { ms: ms.split_off(ms.len() / 4), check }
}

/// Runs the entrants in turn, `repeats` times over. `is_out` may drop one early, given the rows so far and its place.
pub fn take_turns(entrants: &[Entrant], repeats: usize, is_out: impl Fn(&[Row], usize) -> bool) -> Vec<Row> {
    let mut runs: Vec<Vec<Outcome>> = entrants.iter().map(|(_, run)| vec![run()]).collect();
    let rows = |runs: &[Vec<Outcome>]| entrants.iter().zip(runs).map(|(e, runs)| row(e.0, runs)).collect::<Vec<_>>();
    for _ in 1..repeats {
        let so_far = rows(&runs);
        for place in (0..entrants.len()).filter(|&place| !is_out(&so_far, place)) {
            runs[place].push(entrants[place].1());
        }
    }
    rows(&runs)
}

fn row(name: &'static str, runs: &[Outcome]) -> Row {
    let typical = |share| quantile(runs.iter().map(|run| quantile(run.ms.clone(), share)).collect(), 0.5);
    Row { name, median_ms: typical(0.5), p99_ms: typical(0.99), check: runs[0].check }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * share) as usize]
}
