//! What common names and properties mean. Neither editor has a notion of collision, so this is custom, not format.

use super::words::{Word, words};
use crate::draft::{Label, TileUse};
use crate::text::quoted;
use crate::{Role, Value};

/// What a name says of the thing that bears it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sense {
    Role(Role),
    /// Solid, in so many words.
    Collision,
    /// A spawn that says that it is the player's.
    Player,
    Platform,
    Material,
    Main,
    Scenery,
    Foreground,
    Passable,
}

impl Sense {
    /// The role that it gives wherever it stands.
    pub(crate) fn role(self) -> Option<Role> {
        match self {
            Self::Role(role) => Some(role),
            Self::Collision | Self::Platform => Some(Role::Solid),
            Self::Player => Some(Role::Spawn),
            _ => None,
        }
    }
}

/// Something that a label says, and the words in which it says it.
pub(crate) struct Clue {
    pub(crate) sense: Sense,
    /// It says the opposite, as `collides = false` does.
    pub(crate) denied: bool,
    pub(crate) source: Source,
    pub(crate) reason: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Name,
    Tag,
    Property,
}

/// Everything that a label says: by its class, its name, its tags and then its properties.
pub(crate) fn clues(label: &Label) -> Vec<Clue> {
    let names = [("class", &label.class), ("name", &label.name)].into_iter();
    let names = names.chain(label.tags.iter().map(|tag| ("tag", tag))).filter_map(|(what, name)| {
        let sense = sense_of(name)?;
        let source = if what == "tag" { Source::Tag } else { Source::Name };
        Some(Clue { sense, denied: false, source, reason: format!("{what} {}", quoted(name)) })
    });
    names.chain(label.properties.iter().filter_map(|(key, value)| property_clue(key, value))).collect()
}

fn property_clue(key: &str, value: &Value) -> Option<Clue> {
    let clue = |sense, denied, shown: &dyn std::fmt::Display| {
        Some(Clue { sense, denied, source: Source::Property, reason: format!("property {} = {shown}", quoted(key)) })
    };
    if let Some(flag) = value.as_flag() {
        // A key is a mark only if that is all it says: `collides` is, and `collides_with_bullets` is not.
        let words = words(key);
        return match (&words[..], sense_of_words(&words)?) {
            ([Word::Not, Word::Collision], _) if flag => clue(Sense::Collision, true, &flag),
            ([Word::Passable], sense) if flag => clue(sense, false, &flag),
            (_, sense) if !words.contains(&Word::Unknown) && sense.role().is_some() => clue(sense, !flag, &flag),
            _ => None,
        };
    }
    if let Some(amount) = value.as_number() {
        let is_damage = amount > 0.0 && words(key) == [Word::Role(Role::Hazard)];
        return clue(Sense::Role(Role::Hazard), false, &amount).filter(|_| is_damage);
    }
    let text = value.as_str()?;
    let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
    match (&*letters(key), &*letters(text)) {
        ("bodytype" | "body", "static") => clue(Sense::Collision, false, &quoted(text)),
        ("bodytype" | "body", "dynamic") => clue(Sense::Collision, true, &quoted(text)),
        ("type" | "kind" | "class" | "role" | "tiletype" | "collision" | "collisiontype", _) => {
            clue(sense_of(text)?, false, &quoted(text))
        }
        _ => None,
    }
}

fn sense_of(name: &str) -> Option<Sense> {
    sense_of_words(&words(name))
}

fn sense_of_words(words: &[Word]) -> Option<Sense> {
    let has = |word| words.contains(&word);
    let is_about_start = |word: &Word| matches!(word, Word::Player | Word::Start | Word::Main);
    match words {
        [] => None,
        [Word::Main] => Some(Sense::Main),
        [Word::Foreground] => Some(Sense::Foreground),
        _ if has(Word::Not) || (has(Word::Scenery) && !has(Word::Collision)) => Some(Sense::Scenery),
        _ if has(Word::Role(Role::OneWay)) => Some(Sense::Role(Role::OneWay)),
        _ if has(Word::Moving) && has(Word::Platform) => Some(Sense::Role(Role::MovingPlatform)),
        _ if words.iter().all(is_about_start) && has(Word::Player) => Some(Sense::Player),
        _ if words.iter().all(is_about_start) => Some(Sense::Role(Role::Spawn)),
        _ => {
            let rest: Vec<Word> = words.iter().copied().filter(|word| !is_about_start(word)).collect();
            // An enemy's spawn stands for the enemy, but a platform's spawn is not something to stand on.
            sense_of_compound(&rest).filter(|sense| !has(Word::Start) || sense.role() != Some(Role::Solid))
        }
    }
}

/// The last word names the thing, as in `SecretWall`. Failing that the first may, as in `coin_gold`.
fn sense_of_compound(words: &[Word]) -> Option<Sense> {
    let head = match (words.first()?, words.last()?) {
        (_, Word::Collision) => Sense::Collision,
        (_, Word::Platform) => Sense::Platform,
        (_, Word::Role(role)) => Sense::Role(*role),
        (Word::Collision, _) => Sense::Collision,
        (Word::Role(role), _) if *role != Role::Solid => Sense::Role(*role),
        (_, Word::Passable) => Sense::Passable,
        (_, Word::Material) | (Word::Material, _) => Sense::Material,
        (Word::Foreground, _) => Sense::Foreground,
        _ => return None,
    };
    // `spike blocks` hurt, and `ladder collision` is climbed.
    let kind = [Role::Hazard, Role::Ladder].into_iter().find(|&role| words.contains(&Word::Role(role)));
    Some(kind.filter(|_| head.role() == Some(Role::Solid)).map_or(head, Sense::Role))
}

/// The heights of a slope that Nez's properties describe, from 0 to 1.
pub(crate) fn slope(tile: &TileUse) -> Option<[f32; 2]> {
    let height = |key| {
        let (depth, full) = (tile.label.properties.get(key)?.as_number()? as f32, tile.image_size.y);
        // The depth counts rows of pixels, so the last row is the bottom. Read as a length it would leave a lip.
        Some(if depth >= full - 1.0 { 0.0 } else { (1.0 - depth / full).min(1.0) })
    };
    let is_slope = tile.label.properties.get("nez:isSlope").and_then(Value::as_flag) != Some(false);
    Some([height("nez:slopeTopLeft")?, height("nez:slopeTopRight")?]).filter(|&heights| is_slope && heights != [0.0; 2])
}

/// Nez takes the top of such a tile and disregards its shapes, so they are often wrong.
pub(crate) fn disregards_shapes(tile: &TileUse) -> bool {
    tile.label.properties.get("nez:isOneWayPlatform").and_then(Value::as_flag) == Some(true)
}
