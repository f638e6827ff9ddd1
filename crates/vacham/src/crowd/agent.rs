//! One member of a crowd, and the checks that a rebuild makes on them all.

use glam::Vec2;

use super::columns;
use crate::error::{self, Error, IN_RANGE, MAX_COORDINATE, NOT_NEGATIVE};

const MAX_AGENTS: usize = 16_000_000;

/// An agent's index fits in this many bits.
pub(super) const INDEX_BITS: u32 = 24;
pub(super) const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// Set in a tag, above the index, if the agent is fixed.
pub(super) const FIXED: u32 = 1 << 31;

/// A circle in a [`Crowd`](crate::Crowd).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// Its centre.
    pub position: Vec2,
    /// In world units.
    pub radius: f32,
    /// See [`group`](Self::group()).
    pub group: u32,
    /// See [`fixed`](Self::fixed()).
    pub fixed: bool,
}

impl Agent {
    /// A free agent of no group. With a radius of 0 it is a point: it is found, and it pushes, but is never pushed.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self { position: Vec2::from_array(position.into()), radius, group: 0, fixed: false }
    }

    /// A fixed agent is never pushed, and pushes others by the whole overlap. Use it if the horde shoves the player.
    #[inline]
    #[must_use]
    pub const fn fixed(mut self, fixed: bool) -> Self {
        self.fixed = fixed;
        self
    }

    /// Agents of one group do not push each other; 0 is no group. Use it if a snake's segments force each other apart.
    #[inline]
    #[must_use]
    pub const fn group(mut self, group: u32) -> Self {
        self.group = group;
        self
    }
}

/// An agent as a crowd stores it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) position: Vec2,
    pub(super) radius: f32,
    pub(super) group: u32,
    /// The agent's index in the input, and [`FIXED`].
    pub(super) tag: u32,
}

impl Entry {
    #[inline]
    pub(super) fn index(&self) -> u32 {
        self.tag & INDEX_MASK
    }

    #[inline]
    pub(super) fn is_fixed(&self) -> bool {
        self.tag & FIXED != 0
    }

    /// Each number with its name, whether it is allowed, and what would be.
    #[inline]
    fn checks(&self) -> [(&'static str, f32, bool, &'static str); 3] {
        let Self { position: Vec2 { x, y }, radius, .. } = *self;
        [
            ("position.x", x, x.abs() <= MAX_COORDINATE, IN_RANGE),
            ("position.y", y, y.abs() <= MAX_COORDINATE, IN_RANGE),
            ("radius", radius, (0.0..=MAX_COORDINATE).contains(&radius), NOT_NEGATIVE),
        ]
    }
}

/// Replaces the contents of `input` with `agents`, and checks them.
pub(super) fn collect(mut agents: impl Iterator<Item = Agent>, input: &mut Vec<Entry>) -> Result<(), Error> {
    let promised = agents.size_hint().0;
    error::at_most("agents", promised as u64, MAX_AGENTS as u64)?;
    input.clear();
    columns::reserve(input, promised);
    let (capacity, mut largest) = (input.capacity(), 0);
    let entry = |(index, Agent { position, radius, group, fixed })| {
        // As bits, whatever is invalid is also large. The only valid number that looks so is a radius of -0.
        largest = largest.max(position.x.abs().to_bits().max(position.y.abs().to_bits()).max(radius.to_bits()));
        Entry { position, radius, group, tag: index as u32 | if fixed { FIXED } else { 0 } }
    };
    if agents.size_hint().1 == Some(promised) {
        input.extend(agents.enumerate().map(entry));
    } else {
        input.extend(agents.by_ref().take(MAX_AGENTS).enumerate().map(entry));
        if input.len() == MAX_AGENTS && agents.next().is_some() {
            *input = Vec::new();
            return error::at_most("agents", MAX_AGENTS as u64 + 1, MAX_AGENTS as u64);
        }
    }
    if input.capacity() > capacity {
        // An iterator of unknown length made the vector double.
        input.shrink_to(columns::with_headroom(input.len()));
    }
    error::at_most("agents", input.len() as u64, MAX_AGENTS as u64)?;
    if largest <= MAX_COORDINATE.to_bits() { Ok(()) } else { name_the_invalid(input) }
}

#[cold]
fn name_the_invalid(input: &[Entry]) -> Result<(), Error> {
    for (index, agent) in input.iter().enumerate() {
        if let Some((name, value, _, expected)) = agent.checks().into_iter().find(|&(_, _, valid, _)| !valid) {
            return Err(Error::InvalidAgent { index, name, value, expected });
        }
    }
    Ok(())
}
