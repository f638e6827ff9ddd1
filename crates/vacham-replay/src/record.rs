//! All that the game was told, as one number.

use std::collections::BTreeMap;

use vacham::{Events, Hit, Vec2};

/// A hash of every result in order, and how often the things happened that the scenario is there for.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Record {
    hash: u64,
    counts: BTreeMap<&'static str, u32>,
}

impl Record {
    /// The hash.
    pub fn checksum(&self) -> u64 {
        self.hash
    }

    /// Each thing that was watched for, and how often it happened.
    pub fn counts(&self) -> &BTreeMap<&'static str, u32> {
        &self.counts
    }

    pub(crate) fn count(&mut self, what: &'static str, has_happened: bool) {
        *self.counts.entry(what).or_default() += u32::from(has_happened);
        self.word(has_happened.into());
    }

    pub(crate) fn word(&mut self, word: u64) {
        self.hash = (self.hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_add(1);
    }

    /// The two zeros count as one.
    pub(crate) fn vector(&mut self, vector: Vec2) {
        vector.to_array().into_iter().for_each(|part| self.word((part + 0.0).to_bits().into()));
    }

    pub(crate) fn hit(&mut self, hit: Option<Hit>) {
        let Some(Hit { collider, cell, point, normal, distance, .. }) = hit else { return self.word(0) };
        self.word(collider.to_bits());
        cell.into_iter().flatten().for_each(|line| self.word(line.into()));
        [point, normal, Vec2::splat(distance)].into_iter().for_each(|vector| self.vector(vector));
    }

    pub(crate) fn events(&mut self, events: &Events) {
        [events.entered().len(), events.stayed().len()].into_iter().for_each(|count| self.word(count as u64));
        for event in events.entered().chain(events.stayed()).chain(events.exited()) {
            [event.this.to_bits(), event.other.to_bits(), event.other_data]
                .into_iter()
                .for_each(|word| self.word(word));
        }
    }
}
