//! The level check, run on the level as it is now, and its replays.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use anyhow::{Result, bail};
use vacham::{Aabb, Error, Tuning};
use vacham_levels::Role;
use vacham_levels::check::{CheckError, Course, Item, ItemKind, Progress, Report, Status};

use super::game::{Game, PrizeKind};
use crate::play::clock::DT;

/// The game's level with its edits, the hero at the spawn and each lift at the start of its route.
pub(super) fn course(game: &Game) -> Result<Course, Error> {
    let (mut world, mut hero) = (game.world.clone(), game.hero.clone());
    hero.reset();
    world.set_position(hero.body, game.spawn.center())?;
    for lift in &game.terrain.lifts {
        world.set_position(lift.body, lift.route()[0])?;
    }
    let course = Course::new(&world, &hero).hazards(Role::Hazard.layer());
    let course = game.rooms.iter().copied().fold(course, Course::bounds);
    Ok(game.prizes.iter().fold(course, |course, prize| match prize.kind {
        PrizeKind::Goal => course.goal(&prize.name, prize.bounds),
        PrizeKind::Coin | PrizeKind::Shield => course.pickup(&prize.name, prize.bounds),
    }))
}

enum News {
    Progress(Progress),
    Done(Box<Result<Report, CheckError>>),
}

/// Keeps a report up to date with the tuning and the edits.
#[derive(Default)]
pub(super) struct Survey {
    /// The last that was finished.
    pub(super) report: Option<Report>,
    pub(super) progress: Option<Progress>,
    /// What the last search was begun for: the tuning, and the number of edits.
    subject: Option<(Tuning, u32)>,
    /// Dropping this stops the search.
    news: Option<Receiver<News>>,
}

impl Survey {
    pub(super) fn is_searching(&self) -> bool {
        self.news.is_some()
    }

    /// Searches again if the game has changed since the last search began.
    pub(super) fn follow(&mut self, game: &Game) -> Result<(), Error> {
        let subject = Some((game.hero.tuning, game.terrain.edits));
        if std::mem::replace(&mut self.subject, subject) == subject {
            return Ok(());
        }
        let (course, (sender, receiver)) = (course(game)?, channel());
        let search = move || {
            let result = course.check_with(|progress| match sender.send(News::Progress(progress)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            // Nobody listens to a search that a newer one has replaced.
            sender.send(News::Done(Box::new(result))).ok();
        };
        (self.news, self.progress) = (Some(receiver), None);
        // A browser has no threads to give.
        if cfg!(target_arch = "wasm32") {
            search()
        } else {
            drop(std::thread::spawn(search))
        }
        Ok(())
    }

    /// Takes in what the search has found so far.
    pub(super) fn poll(&mut self) -> Result<()> {
        let Some(news) = self.news.take() else { return Ok(()) };
        loop {
            match news.try_recv() {
                Ok(News::Progress(progress)) => self.progress = Some(progress),
                Ok(News::Done(result)) => break self.report = Some((*result)?),
                Err(TryRecvError::Empty) => break self.news = Some(news),
                Err(TryRecvError::Disconnected) => bail!("the check stopped without a report"),
            }
        }
        Ok(())
    }
}

/// One of a report's replays, being shown.
pub(super) struct Ghost {
    /// Its place in the order of [`Ghost::new`].
    pub(super) number: usize,
    pub(super) item: Item,
    /// The hero's box before the first tick and after each.
    pub(super) path: Vec<Aabb>,
    pub(super) tick: usize,
}

impl Ghost {
    /// How long it waits at the end of its path.
    const LINGER: usize = 60;

    /// The replay of this `number`: what was missed comes first, then goals, then pickups.
    pub(super) fn new(report: &Report, number: usize) -> Result<Option<Self>, Error> {
        let mut items: Vec<_> = report.items.iter().collect();
        items.sort_by_key(|item| (item.status == Status::Reached, item.kind != ItemKind::Goal));
        let Some(&item) = items.get(number) else { return Ok(None) };
        let (mut world, mut hero) = report.start();
        let mut path = vec![world.bounds(hero.body)?];
        for input in item.replay.inputs() {
            path.push(hero.update(&mut world, input, DT)?.bounds);
        }
        Ok(Some(Self { number, item: item.clone(), path, tick: 0 }))
    }

    /// Starts again after the end.
    pub(super) fn advance(&mut self) {
        self.tick = (self.tick + 1) % (self.path.len() + Self::LINGER);
    }

    pub(super) fn bounds(&self, ticks_ago: usize) -> Aabb {
        self.path[self.tick.saturating_sub(ticks_ago).min(self.path.len() - 1)]
    }
}
