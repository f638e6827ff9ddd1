//! How rules are written down.

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::Rule;

const VERSION: u32 = 1;

/// The format's version, which only one value can be read into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(super) struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self),
            0 => Err("`version` is 0, but the first is 1".into()),
            _ => Err(format!("these rules are version {version}, newer than the {VERSION} that this vacham reads")),
        }
    }
}

/// A number, a range such as `"4-7"`, or an IntGrid value's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub(super) enum Id {
    Range(RangeInclusive<u32>),
    Name(String),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a whole number from 0 up, or text such as \"4-7\"")]
enum Written {
    Number(u32),
    Text(String),
}

impl Id {
    pub(super) fn covers(&self, number: Option<u32>) -> bool {
        matches!((self, number), (Self::Range(range), Some(number)) if range.contains(&number))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(range) => write!(f, "{}-{}", range.start(), range.end()),
            Self::Name(name) => f.write_str(name),
        }
    }
}

impl From<Written> for Id {
    fn from(written: Written) -> Self {
        match written {
            Written::Number(number) => Self::Range(number..=number),
            Written::Text(text) => {
                let (first, last) = text.split_once('-').unwrap_or((&text, &text));
                match (first.trim().parse(), last.trim().parse()) {
                    (Ok(first), Ok(last)) => Self::Range(first..=last),
                    _ => Self::Name(text),
                }
            }
        }
    }
}

impl From<Id> for Written {
    fn from(id: Id) -> Self {
        match id {
            Id::Range(range) if range.start() == range.end() => Self::Number(*range.start()),
            _ => Self::Text(id.to_string()),
        }
    }
}

/// Lets `layer = "A"` stand for `layer = ["A"]`.
pub(super) fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct OneOrMany<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrMany<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a name, a whole number, or a list of them")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Vec<T>, E> {
            T::deserialize(text.into_deserializer()).map(|one| vec![one])
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<Vec<T>, E> {
            T::deserialize(number.into_deserializer()).map(|one| vec![one])
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<Vec<T>, E> {
            T::deserialize(number.into_deserializer()).map(|one| vec![one])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
            let many = Vec::deserialize(SeqAccessDeserializer::new(list))?;
            // It would read as no condition, and so match everything.
            if many.is_empty() { Err(Error::custom("the list is empty")) } else { Ok(many) }
        }
    }

    from.deserialize_any(OneOrMany(PhantomData))
}

/// Checks each rule within its own table, so that an error has that table's line.
pub(super) fn checked_rules<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Rule>, D::Error> {
    struct Checked(Rule);
    struct Table;

    impl<'de> Deserialize<'de> for Checked {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            from.deserialize_struct("Rule", &[], Table)
        }
    }

    impl<'de> Visitor<'de> for Table {
        type Value = Checked;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a table that starts with [[rule]]")
        }

        fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Checked, A::Error> {
            let rule = Rule::deserialize(MapAccessDeserializer::new(table))?;
            rule.check().map(|()| Checked(rule)).map_err(Error::custom)
        }
    }

    Ok(Vec::deserialize(from)?.into_iter().map(|Checked(rule)| rule).collect())
}

/// A role's name, or `ignore`.
pub(super) mod role {
    use super::{Deserialize, Deserializer, Error, Serializer};
    use crate::Role;
    use crate::rules::rule::same;
    use crate::text::quoted;

    const IGNORE: &str = "ignore";

    pub(crate) fn serialize<S: Serializer>(role: &Option<Role>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(role.map_or(IGNORE, Role::name))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Role>, D::Error> {
        let name = String::deserialize(from)?;
        let role = Role::ALL.iter().copied().find(|role| same(role.name(), &name));
        if role.is_none() && !same(&name, IGNORE) {
            let names = Role::ALL.iter().map(|role| role.name()).collect::<Vec<_>>().join(", ");
            return Err(Error::custom(format_args!("`role` is {}, but must be {names} or {IGNORE}", quoted(&name))));
        }
        Ok(role)
    }
}
