//! Splits names into words that the conventions know, however they are joined, cased or made plural.

use crate::Role;

/// Longer names are prose, not marks.
const LONGEST_NAME: usize = 80;
/// In pieces, as in "end of level".
const LONGEST_PHRASE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    Role(Role),
    /// Says "solid" outright.
    Collision,
    /// Solid, one-way or moving, according to its company.
    Platform,
    /// Solid as an IntGrid value, and scenery as anything else.
    Material,
    Moving,
    Player,
    Start,
    Main,
    Not,
    Scenery,
    Foreground,
    /// What a body passes through, even on a collision layer.
    Passable,
    /// Adds nothing.
    Filler,
    Unknown,
}

/// In lower case and the singular, with no spaces.
const VOCABULARY: &[(Word, &[&str])] = &[
    (Word::Collision, &["collision", "collider", "collide", "collidable", "colliding", "solid"]),
    (Word::Role(Role::Solid), &["wall", "block", "blocking", "blocked", "blocker", "obstacle", "barrier"]),
    (Word::Role(Role::Solid), &["slope", "ramp", "impassable"]),
    (Word::Role(Role::OneWay), &["oneway", "semisolid", "jumpthrough", "jumpthru", "passthrough", "dropthrough"]),
    (Word::Role(Role::Hazard), &["hazard", "lethal", "deadly", "danger", "dangerous", "death", "kill", "killer"]),
    (Word::Role(Role::Hazard), &["lava", "acid", "spike", "trap", "damage", "hurt", "harmful"]),
    (Word::Role(Role::Ladder), &["ladder", "climbable", "climb"]),
    (Word::Role(Role::Pickup), &["pickup", "collectible", "collectable", "item", "loot", "powerup", "treasure"]),
    (Word::Role(Role::Pickup), &["coin", "gem", "diamond"]),
    (Word::Role(Role::Enemy), &["enemy", "mob", "monster", "foe", "boss", "slime", "zombie"]),
    (Word::Role(Role::Goal), &["goal", "exit", "finish", "finishline", "levelend", "endoflevel"]),
    (Word::Role(Role::MovingPlatform), &["elevator", "lift"]),
    (Word::Platform, &["platform"]),
    (Word::Material, &["dirt", "stone", "rock", "brick"]),
    (Word::Moving, &["moving"]),
    (Word::Player, &["player", "hero"]),
    (Word::Start, &["spawn", "start", "starting"]),
    (Word::Main, &["main"]),
    (Word::Not, &["no", "non", "not"]),
    (Word::Scenery, &["background", "backdrop", "back", "bg", "parallax", "scenery", "shadow", "shading"]),
    (Word::Scenery, &["deco", "decor", "decoration", "decorative"]),
    (Word::Scenery, &["camera", "path", "route", "patrol", "waypoint", "sign", "text"]),
    (Word::Foreground, &["foreground", "front", "fg"]),
    (Word::Passable, &["water", "air", "empty", "none", "walkable", "passable", "trigger", "sensor"]),
    (Word::Filler, &["is", "has", "the", "layer", "tile", "object", "entity", "sprite", "level", "map", "group"]),
    (Word::Filler, &["zone", "area", "box", "shape", "point", "position", "pos", "location", "marker"]),
    (Word::Filler, &["left", "right", "invisible", "spawner"]),
];

/// The words of a name, without fillers and numbers.
pub(super) fn words(name: &str) -> Vec<Word> {
    if name.len() > LONGEST_NAME {
        return vec![Word::Unknown];
    }
    // Engines put their own name before a colon, as in `nez:isSlope`.
    let pieces = pieces(name.rsplit_once(':').map_or(name, |(_, own)| own));
    let mut words = Vec::new();
    let mut rest = &pieces[..];
    while !rest.is_empty() {
        // The longest run of pieces that is all known words, so that "one way" is "oneway".
        let mut counts = (1..=rest.len()).rev().filter(|&count| count <= LONGEST_PHRASE || count == pieces.len());
        let run = counts.find_map(|count| Some((count, spell(&rest[..count].concat())?)));
        let (count, found) = run.unwrap_or((1, vec![Word::Unknown]));
        words.extend(found.into_iter().filter(|&word| word != Word::Filler));
        rest = &rest[count..];
    }
    words
}

/// Runs of letters in lower case, also split where a capital follows a small letter.
fn pieces(name: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_alphabetic() {
            match pieces.last_mut() {
                Some(piece) if previous.is_alphabetic() && !(previous.is_lowercase() && letter.is_uppercase()) => {
                    piece.extend(letter.to_lowercase());
                }
                _ => pieces.push(letter.to_lowercase().collect()),
            }
        }
        previous = letter;
    }
    pieces
}

/// The fewest known words that spell `letters` exactly.
fn spell(letters: &str) -> Option<Vec<Word>> {
    let mut up_to: Vec<Option<Vec<Word>>> = vec![None; letters.len() + 1];
    up_to[0] = Some(Vec::new());
    for (start, first) in letters.bytes().enumerate() {
        let Some(before) = up_to[start].take() else { continue };
        for (word, spellings) in VOCABULARY {
            let candidates = spellings.iter().filter(|spelling| spelling.as_bytes()[0] == first);
            for length in candidates.flat_map(|spelling| forms_at(&letters[start..], spelling)) {
                let best = &mut up_to[start + length];
                if best.as_ref().is_none_or(|best| best.len() > before.len() + 1) {
                    *best = Some([&before[..], &[*word]].concat());
                }
            }
        }
    }
    up_to.pop()?
}

/// The lengths of the singular and the plurals of `word` that `text` starts with.
fn forms_at<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> {
    let forms = [(word, ""), (word, "s"), (word, "es"), (word.trim_end_matches('y'), "ies")];
    let found =
        forms.into_iter().filter(|(stem, end)| text.strip_prefix(stem).is_some_and(|rest| rest.starts_with(end)));
    found.map(|(stem, end)| stem.len() + end.len())
}
