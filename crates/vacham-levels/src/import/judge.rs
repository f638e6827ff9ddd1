//! Decides each item's role from the rules, its own marks and its layer's.

use std::cell::Cell;

use crate::draft::{Heading, Item, Label};
use crate::rules::conventions::{Clue, Sense, Source, clues};
use crate::text::quoted;
use crate::{LayerKind, Role, Rule, Rules, Shape};

/// A role or none, and why.
#[derive(Clone)]
pub(super) struct Verdict {
    pub(super) role: Option<Role>,
    pub(super) reason: String,
    pub(super) slope: Option<[f32; 2]>,
    pub(super) basis: Basis,
}

/// What a verdict rests on, strongest first. It settles which of several spawns is the player's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Rule,
    PlayerMark,
    OwnMark,
    LayerMark,
}

impl Verdict {
    fn new(role: Option<Role>, reason: impl Into<String>, basis: Basis) -> Self {
        Self { role, reason: reason.into(), slope: None, basis }
    }

    pub(super) fn left_out(reason: impl Into<String>) -> Self {
        Self::new(None, reason, Basis::OwnMark)
    }
}

/// Applies the rules to a whole project.
pub(super) struct Judge<'a> {
    rules: &'a Rules,
    /// Whether to take guesses that are only right in a project with nothing else solid.
    guessing: bool,
    could_guess: Cell<bool>,
    matched: Vec<Cell<bool>>,
}

/// What a layer says of everything in it.
enum LayerMark {
    None,
    Role { verdict: Verdict, says_collision: bool },
    Scenery(String),
    Ignored(Verdict),
}

impl<'a> Judge<'a> {
    pub(super) fn new(rules: &'a Rules, guessing: bool) -> Self {
        Self { rules, guessing, could_guess: Cell::new(false), matched: vec![Cell::new(false); rules.list.len()] }
    }

    pub(super) fn could_guess(&self) -> bool {
        self.could_guess.get()
    }

    /// The numbers of the rules that have decided nothing.
    pub(super) fn idle_rules(&self) -> impl Iterator<Item = usize> {
        self.matched.iter().zip(1..).filter(|(matched, _)| !matched.get()).map(|(_, number)| number)
    }

    pub(super) fn layer(&'a self, heading: &Heading, is_only_int_grid: bool) -> LayerJudge<'a> {
        let rules: Vec<_> = self.rules.list.iter().enumerate().filter(|(_, rule)| rule.allows_layer(heading)).collect();
        let mark = match rules.iter().find(|(_, rule)| rule.matches_layer(heading)).map(|&rule| self.apply(rule)) {
            Some(verdict) if verdict.role.is_none() => LayerMark::Ignored(verdict),
            Some(verdict) => LayerMark::Role { verdict, says_collision: false },
            None if self.rules.conventions => self.conventional_mark(heading),
            None => LayerMark::None,
        };
        LayerJudge { judge: self, rules, mark, kind: heading.kind, is_only_int_grid }
    }

    fn apply(&self, (index, rule): (usize, &Rule)) -> Verdict {
        self.matched[index].set(true);
        Verdict { slope: rule.slope, ..Verdict::new(rule.role, format!("rule {}", index + 1), Basis::Rule) }
    }

    fn may_guess(&self) -> bool {
        self.could_guess.set(true);
        self.guessing
    }

    fn conventional_mark(&self, heading: &Heading) -> LayerMark {
        if heading.kind == LayerKind::AutoTiles {
            return LayerMark::Scenery("an auto-layer is art".into());
        }
        let mut all = Vec::new();
        for (label, is_group) in heading.labels.iter().rev().enumerate().map(|(depth, label)| (label, depth > 0)) {
            let owner = if is_group { "group" } else { "layer" };
            let telling = clues(label).into_iter().filter(|clue| !(is_group && clue.sense == Sense::Main));
            all.extend(telling.map(|clue| Clue { reason: format!("{owner} {}", clue.reason), ..clue }));
        }
        let role_of = |clue: &Clue| match clue.sense {
            _ if clue.denied => None,
            Sense::Main if heading.kind != LayerKind::Objects => Some(Role::Solid),
            sense => sense.role(),
        };
        let role = |clue: &Clue| LayerMark::Role {
            verdict: Verdict::new(role_of(clue), &clue.reason, Basis::LayerMark),
            says_collision: clue.sense == Sense::Collision,
        };
        let scenery = |clue: &Clue| LayerMark::Scenery(format!("scenery, by {}", clue.reason));

        let best = strongest(&all, role_of);
        let denial =
            all.iter().find(|clue| clue.denied && clue.sense.role() == best.map_or(Some(Role::Solid), role_of));
        let named = |sense| all.iter().find(|clue| clue.sense == sense);
        match (denial, best) {
            (Some(denial), _) => scenery(denial),
            (_, Some(clue)) if clue.source == Source::Property || clue.sense == Sense::Collision => role(clue),
            _ if heading.has_parallax => LayerMark::Scenery("scenery, by its parallax".into()),
            _ => (named(Sense::Scenery).map(scenery))
                .or(best.map(role))
                .or_else(|| named(Sense::Foreground).filter(|_| !self.may_guess()).map(scenery))
                .unwrap_or(LayerMark::None),
        }
    }
}

/// The first of the clues that say most. Hazards are marked as colliding too, and enemies have spawns too.
fn strongest(clues: &[Clue], role_of: impl Fn(&Clue) -> Option<Role>) -> Option<&Clue> {
    let vagueness = |clue: &&Clue| (role_of(clue) == Some(Role::Solid), clue.sense == Sense::Role(Role::Spawn));
    clues.iter().filter(|clue| role_of(clue).is_some()).min_by_key(vagueness)
}

/// Applies the rules within one layer.
pub(super) struct LayerJudge<'a> {
    judge: &'a Judge<'a>,
    /// Those that allow this layer, with their places in the list.
    rules: Vec<(usize, &'a Rule)>,
    mark: LayerMark,
    kind: LayerKind,
    is_only_int_grid: bool,
}

impl LayerJudge<'_> {
    pub(super) fn uses_conventions(&self) -> bool {
        self.judge.rules.conventions
    }

    pub(super) fn verdict(&self, item: &Item) -> Verdict {
        if let Some(verdict) = self.by_rule(item) {
            return verdict;
        }
        let clues = if self.uses_conventions() { clues(&item.label) } else { Vec::new() };
        let own = self.by_own_marks(item, &clues);
        let verdict = match (&self.mark, own) {
            (LayerMark::Ignored(verdict), _) => return verdict.clone(),
            (LayerMark::Scenery(_), Some(own)) if self.stands_out_from_scenery(item, &own) => own,
            (LayerMark::Scenery(reason), _) => return Verdict::left_out(reason),
            (LayerMark::Role { verdict, .. }, Some(own)) if overrides(&own, verdict) => own,
            (LayerMark::Role { verdict, .. }, Some(_)) => verdict.clone(),
            (LayerMark::Role { verdict, .. }, None) => {
                // A box on a collision layer is often named after the water or the sign that it fences off.
                let is_passable = |clue: &&Clue| {
                    matches!(clue.sense, Sense::Passable | Sense::Scenery)
                        && (item.value.is_some() || clue.source != Source::Name)
                };
                match clues.iter().find(is_passable).filter(|_| verdict.role == Some(Role::Solid)) {
                    Some(clue) => return Verdict::left_out(format!("passable, by {}", clue.reason)),
                    None => verdict.clone(),
                }
            }
            (LayerMark::None, Some(own)) => own,
            (LayerMark::None, None) => self.without_marks(item),
        };
        let denies = |clue: &&Clue| clue.denied && clue.sense.role() == verdict.role.or(Some(Role::Solid));
        clues.iter().find(denies).map_or(verdict.clone(), |denial| Verdict::left_out(&denial.reason))
    }

    /// What one of a tile's shapes is marked as, if it differs from the tile.
    pub(super) fn verdict_of_shape(&self, label: &Label, shape: &Shape) -> Option<Verdict> {
        let item = Item::new(label.clone(), shape.clone());
        self.by_rule(&item).or_else(|| {
            let own = self.uses_conventions().then(|| self.by_own_marks(&item, &clues(label)))??;
            own.role.is_some_and(|role| role.is_terrain() && role != Role::Solid).then_some(own)
        })
    }

    fn by_rule(&self, item: &Item) -> Option<Verdict> {
        self.rules.iter().find(|(_, rule)| rule.matches_item(item)).map(|&rule| self.judge.apply(rule))
    }

    fn by_own_marks(&self, item: &Item, clues: &[Clue]) -> Option<Verdict> {
        // On a layer that is all collision anyway, "platform" can only be there to set something apart.
        let platforms_are_one_way = matches!(item.outline, Shape::Polyline(_))
            || matches!(self.mark, LayerMark::Role { says_collision: true, .. });
        let role_of = |clue: &Clue| match clue.sense {
            _ if clue.denied => None,
            Sense::Platform if platforms_are_one_way => Some(Role::OneWay),
            Sense::Material if item.value.is_some() => Some(Role::Solid),
            sense => sense.role(),
        };
        let clue = strongest(clues, role_of)?;
        let basis = if clue.sense == Sense::Player { Basis::PlayerMark } else { Basis::OwnMark };
        Some(Verdict::new(role_of(clue), &clue.reason, basis))
    }

    /// A tile is marked once for every layer that uses it, but an object was marked where it stands.
    fn stands_out_from_scenery(&self, item: &Item, own: &Verdict) -> bool {
        let is_by_its_tile =
            item.tile.as_ref().is_some_and(|tile| clues(&tile.label).iter().any(|c| c.reason == own.reason));
        self.kind == LayerKind::Objects && !is_by_its_tile
    }

    fn without_marks(&self, item: &Item) -> Verdict {
        let solid = |reason| Verdict::new(Some(Role::Solid), reason, Basis::OwnMark);
        let Label { class, name, .. } = &item.label;
        let is_unnamed_value = self.is_only_int_grid && class.is_empty();
        match item.value {
            _ if self.uses_conventions() && !item.tile_shapes().is_empty() => solid("the tile's collision shapes"),
            Some(_) if self.uses_conventions() && is_unnamed_value && self.judge.may_guess() => {
                solid("an unnamed value of the only IntGrid layer")
            }
            _ if !class.is_empty() => Verdict::left_out(format!("no rule for class {}", quoted(class))),
            _ if !name.is_empty() => Verdict::left_out(format!("no rule for name {}", quoted(name))),
            Some(value) => Verdict::left_out(format!("no rule for value {value}")),
            None => Verdict::left_out("no rule"),
        }
    }
}

/// Whether an item's own mark beats its layer's.
fn overrides(own: &Verdict, layer: &Verdict) -> bool {
    match (own.role, layer.role) {
        // A tile that collides, on a layer of lava, is lava.
        (Some(Role::Solid), _) => layer.role == Some(Role::Solid) && layer.basis != Basis::Rule,
        // A "spawn" among the enemies is an enemy's.
        (Some(Role::Spawn), Some(Role::Enemy | Role::Pickup)) => own.basis == Basis::PlayerMark,
        // An enemy that does damage is still an enemy, and a moving platform that is one-way still moves.
        (Some(role), Some(Role::Enemy | Role::MovingPlatform)) => !role.is_terrain(),
        _ => true,
    }
}
