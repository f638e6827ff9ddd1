//! What a step reports.

use crate::id::ColliderId;

/// One side's view of an overlap that began, went on or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The collider that the event is for.
    pub this: ColliderId,
    /// What it overlaps, or did. In an exit, that may have been removed.
    pub other: ColliderId,
    /// Whether either is a trigger.
    pub trigger: bool,
    /// The user data of `this`.
    pub this_data: u64,
    /// The user data of `other`, even if it has been removed.
    pub other_data: u64,
}

/// The events of one [`step`](crate::World::step): two for each pair, one for each side.
///
/// It does not borrow the world, so the game may move or remove colliders while it reads. An earlier event may then
/// have removed either side of a later one, which [`World::contains`](crate::World::contains) tells.
#[derive(Clone, Debug, Default)]
pub struct Events {
    /// One for each thread that has ever shared a step.
    chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chapter {
    pub(super) entered: Vec<Event>,
    pub(super) stayed: Vec<Event>,
    /// Each side by itself, since a removed side gets none.
    pub(super) exited: Vec<Event>,
}

impl Event {
    #[inline]
    pub(super) fn reversed(self) -> Self {
        Self { this: self.other, other: self.this, this_data: self.other_data, other_data: self.this_data, ..self }
    }
}

impl Events {
    /// An empty buffer. Keep it, and pass it to every step.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overlaps that began. Pairs come in id order, and then those of swept colliders in the order of their paths.
    #[inline]
    pub fn entered(&self) -> impl ExactSizeIterator<Item = Event> + Clone {
        self.read::<true>(|chapter| &chapter.entered)
    }

    /// Overlaps that went on since the last step, in id order.
    #[inline]
    pub fn stayed(&self) -> impl ExactSizeIterator<Item = Event> + Clone {
        self.read::<true>(|chapter| &chapter.stayed)
    }

    /// Overlaps that ended, for whatever reason, in id order; then those that a swept collider both began and ended.
    #[inline]
    pub fn exited(&self) -> impl ExactSizeIterator<Item = Event> + Clone {
        self.read::<false>(|chapter| &chapter.exited)
    }

    pub(super) fn entered_pairs(&self) -> impl Iterator<Item = &Event> {
        self.chapters.iter().flat_map(|chapter| &chapter.entered)
    }

    /// Exchanges its first chapters for `others`, and empties the rest.
    pub(super) fn trade_chapters<'a>(&mut self, others: impl ExactSizeIterator<Item = &'a mut Chapter>) {
        self.chapters.resize_with(self.chapters.len().max(others.len()), Chapter::default);
        self.chapters[others.len()..].iter_mut().for_each(Chapter::clear);
        self.chapters.iter_mut().zip(others).for_each(|(own, other)| std::mem::swap(own, other));
    }

    #[inline]
    fn read<const BOTH_SIDES: bool>(
        &self,
        list: impl Fn(&Chapter) -> &Vec<Event> + Copy,
    ) -> impl ExactSizeIterator<Item = Event> + Clone {
        let sides = 1 + usize::from(BOTH_SIDES);
        let left = self.chapters.iter().map(|chapter| list(chapter).len() * sides).sum();
        Reader::<_, BOTH_SIDES> { later: self.chapters.iter().map(list), events: &[], left }
    }
}

/// Reads one list through all the chapters. Unlike a flattened iterator, it knows its length.
#[derive(Clone)]
struct Reader<'a, Lists, const BOTH_SIDES: bool> {
    later: Lists,
    events: &'a [Event],
    left: usize,
}

impl<'a, Lists: Iterator<Item = &'a Vec<Event>>, const BOTH_SIDES: bool> Iterator for Reader<'a, Lists, BOTH_SIDES> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        while self.events.is_empty() {
            self.events = self.later.next()?;
        }
        let event = self.events[0];
        self.left -= 1;
        if BOTH_SIDES && self.left % 2 == 1 {
            return Some(event);
        }
        self.events = &self.events[1..];
        Some(if BOTH_SIDES { event.reversed() } else { event })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<'a, Lists: Iterator<Item = &'a Vec<Event>>, const BOTH_SIDES: bool> ExactSizeIterator
    for Reader<'a, Lists, BOTH_SIDES>
{
}

impl PartialEq for Events {
    fn eq(&self, other: &Self) -> bool {
        self.entered().eq(other.entered()) && self.stayed().eq(other.stayed()) && self.exited().eq(other.exited())
    }
}

impl Eq for Events {}

impl Chapter {
    pub(super) fn clear(&mut self) {
        self.entered.clear();
        self.stayed.clear();
        self.exited.clear();
    }
}
