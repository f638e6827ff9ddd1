//! Random calls, valid or not, go to three worlds and a naive model.
//!
//! The worlds differ in cell size. One is left alone, and the others keep being replaced by their clones and snapshots.
//! All three must give the same bits, and agree with the model wherever rounding does not decide the answer.
//!
//! `VACHAM_MODEL_SEEDS=1000..900000` runs other seeds than the usual few.

mod convex;
mod dice;
mod edits;
mod events;
mod getters;
mod moves;
mod naive;
mod queries;
mod thing;

use std::collections::BTreeSet;
use std::fmt::Debug;

use vacham::{ColliderId, Error, Settings, World};

use crate::snapshots::{bytes, through_json, through_postcard};
use dice::Dice;
use naive::Model;

const CALLS: usize = 400;

#[test]
fn random_calls_agree_with_a_naive_model() {
    // Rare cases: lines in polygons by a corner, refusals at the limit, a sensor on no layer, a parent scaled flat,
    // a turn far out.
    let usual = || ("0..60".into(), &[2482, 2611, 3436, 4128, 4409, 4680, 5680, 6395, 7514][..]);
    let (seeds, rare) = std::env::var("VACHAM_MODEL_SEEDS").map_or_else(|_| usual(), |seeds| (seeds, &[][..]));
    let (first, end) = seeds.split_once("..").expect("VACHAM_MODEL_SEEDS is a range, such as 0..100");
    let (mut accepted, mut refused) = (0, 0);
    for seed in (first.parse().unwrap()..end.parse().unwrap()).chain(rare.iter().copied()) {
        let mut trial = Trial::new(seed);
        (0..CALLS).for_each(|_| trial.act());
        (accepted, refused) = (accepted + trial.outcomes[0], refused + trial.outcomes[1]);
    }
    println!("{accepted} changes accepted and {refused} refused");
    assert!(accepted > refused && refused > 0, "the dice are loaded");
}

/// What the model knows of a question. It is unsure where rounding decides, and near the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    No,
    Unsure,
    Yes,
}

impl Answer {
    fn of(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }

    fn allows(self, is_so: bool) -> bool {
        self != Self::of(!is_so)
    }
}

struct Trial {
    seed: u64,
    dice: Dice,
    worlds: [World; 3],
    model: Model,
    saved: Option<([World; 3], Model)>,
    /// Every id handed out since the start, or in the past that was rolled back to.
    issued: BTreeSet<ColliderId>,
    log: Vec<String>,
    /// How many changes were accepted, and how many refused.
    outcomes: [u64; 2],
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let settings = Settings::new().y_up(dice.one_in(2));
        let cell_sizes = [dice.pick(&[1e-30, 0.01, 1.0, 4.0]), dice.pick(&[16.0, 100.0, 1e9])];
        let all = [settings, settings.cell_size(cell_sizes[0]), settings.cell_size(cell_sizes[1])];
        let (worlds, model) = (all.map(|all| World::with_settings(all).unwrap()), Model::new(settings.y_up));
        let mut trial =
            Self { seed, dice, worlds, model, saved: None, issued: BTreeSet::new(), log: Vec::new(), outcomes: [0; 2] };
        // The larger counts make the index pack its grids.
        (0..trial.dice.pick(&[0, 4, 12, 12, 30, 120])).for_each(|_| trial.insert());
        trial
    }

    fn act(&mut self) {
        match self.dice.below(100) {
            0..10 => self.insert(),
            10..38 => self.edit(),
            38..60 => self.make_move(),
            60..82 => self.query(),
            82..89 => _ = self.step(),
            89..93 => self.shoot(),
            93..97 => self.read_all(),
            _ => self.copy(),
        }
    }

    fn copy(&mut self) {
        let (choice, which) = (self.dice.below(6), 1 + self.dice.below(2) as usize);
        self.log.push(format!("copy {choice} of world {which}"));
        let world = &mut self.worlds[which];
        match choice {
            0 => *world = world.clone(),
            1 => *world = through_json(world),
            2 | 3 => *world = through_postcard(world),
            4 => self.saved = Some((self.worlds.clone(), self.model.clone())),
            _ => {
                let Some((worlds, model)) = &self.saved else { return };
                self.worlds.iter_mut().zip(worlds).for_each(|(world, saved)| world.clone_from(saved));
                self.model = model.clone();
                self.issued = model.things.keys().copied().collect();
            }
        }
        self.worlds.iter().for_each(World::validate);
        self.ask("checksum".into(), World::checksum);
    }

    fn world(&self) -> &World {
        &self.worlds[0]
    }

    /// Mostly a living collider; else one that was removed, or never was.
    fn id(&mut self) -> ColliderId {
        let ids: Vec<ColliderId> = match self.dice.below(30) {
            0 => vec![ColliderId::PLACEHOLDER, ColliderId::from_bits(self.dice.bits())],
            1 | 2 => self.issued.iter().copied().collect(),
            _ => self.model.things.keys().copied().collect(),
        };
        if ids.is_empty() { ColliderId::from_bits(0) } else { self.dice.pick(&ids) }
    }

    /// Puts a question to every world, and returns their one answer.
    fn ask<T: Debug>(&mut self, call: String, question: impl Fn(&World) -> T) -> T {
        self.log.push(call);
        agreed(self.worlds.each_ref().map(question))
    }

    /// Makes a change in every world. It must go as `is_valid` says, and if it is refused, leave no trace.
    fn change<T: Debug>(
        &mut self,
        call: String,
        is_valid: Answer,
        change: impl Fn(&mut World) -> Result<T, Error>,
    ) -> Option<T> {
        self.log.push(call);
        let state = |world: &World| (world.checksum(), (is_valid != Answer::Yes).then(|| bytes(world)));
        let before = state(self.world());
        let outcome = agreed(self.worlds.each_mut().map(change));
        agreed(self.worlds.each_ref().map(World::checksum));
        self.worlds.iter().for_each(World::validate);
        assert!(is_valid.allows(outcome.is_ok()), "is it valid? {is_valid:?}, but the world says {outcome:?}");
        assert!(outcome.is_ok() || state(self.world()) == before, "{outcome:?} changed the world");
        self.outcomes[usize::from(outcome.is_err())] += 1;
        outcome.ok()
    }
}

/// Compares as text, so that NaN equals itself. The two zeros count as one, as they do in the checksum.
fn agreed<T: Debug>([first, others @ ..]: [T; 3]) -> T {
    let text = |answer: &T| format!("{answer:?}").replace("-0.0,", "0.0,").replace("-0.0)", "0.0)");
    let expected = text(&first);
    others.iter().for_each(|other| assert_eq!(text(other), expected, "the worlds disagree"));
    first
}

impl Drop for Trial {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let (seed, calls) = (self.seed, self.log.join("\n"));
            eprintln!("{calls}\nfailed at that call; VACHAM_MODEL_SEEDS={seed}..{} runs it again", seed + 1);
        }
    }
}
