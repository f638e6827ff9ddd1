//! A game with what outlasts it: its level's file and its tunings.

use anyhow::Result;

use super::feel::Feel;
use super::game::Game;
use super::origin::{Origin, Site};

pub(super) struct Session {
    pub(super) origin: Origin,
    pub(super) site: Site,
    pub(super) feel: Feel,
    pub(super) game: Game,
    /// Why the file as it is now cannot be played. The last good level is played meanwhile.
    pub(super) problem: Option<anyhow::Error>,
}

impl Session {
    pub(super) fn new(mut origin: Origin, mut feel: Feel) -> Result<Self> {
        let site = origin.load()?;
        feel.fit(&site);
        Ok(Self { game: Game::new(&site, *feel.tuning())?, origin, site, feel, problem: None })
    }

    pub(super) fn restart(&mut self) -> Result<()> {
        let game = Game::new(&self.site, *self.feel.tuning())?;
        self.begin(game);
        Ok(())
    }

    /// Loads the level again if it was saved, and leaves the hero where it is if there is room. Tells whether the
    /// level was replaced.
    pub(super) fn follow_file(&mut self) -> Result<bool> {
        let hero = self.game.hero_bounds().center();
        let replaced = self.origin.may_have_changed() && self.reload();
        if replaced {
            self.game.resume_at(hero)?;
        }
        Ok(replaced)
    }

    /// Tells whether the level was replaced.
    pub(super) fn reload(&mut self) -> bool {
        let loaded = self.origin.load().and_then(|site| Ok((Game::new(&site, *self.feel.tuning())?, site)));
        self.problem = loaded
            .map(|(game, site)| {
                self.feel.fit(&site);
                self.site = site;
                self.begin(game);
            })
            .err();
        self.problem.is_none()
    }

    fn begin(&mut self, game: Game) {
        let top_down = std::mem::replace(&mut self.game, game).top_down;
        self.game.set_top_down(top_down.map(|walker| walker.tuning));
        self.apply_feel();
    }

    /// Hands the tunings, as they are now, to the hero.
    pub(super) fn apply_feel(&mut self) {
        self.game.hero.tuning = *self.feel.tuning();
        if let Some(walker) = &mut self.game.top_down {
            walker.tuning = self.feel.top_down;
        }
    }
}
