//! The stored form of a tuning: an optional `version`, then any of its fields.
//!
//! It is read by hand because the order of complaints matters. A file from a newer release has fields that this one
//! does not know, and must be refused for its version wherever that stands in the file.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

pub(super) const VERSION: u32 = 1;

pub(super) trait Stored: Default {
    /// `version`, then the fields in their stored order.
    const KEYS: &'static [&'static str];

    fn read_field<'de, D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error>;

    fn check(&self) -> Result<(), crate::Error>;
}

macro_rules! stored_tuning {
    ($name:ident { $($field:ident)* }) => {
        const _: () = {
            use serde::ser::SerializeStruct;
            use serde::{Deserialize, Deserializer, Serialize, Serializer};
            use $crate::character::stored::{Reader, Stored, VERSION};

            impl Stored for $name {
                const KEYS: &'static [&'static str] = &["version", $(stringify!($field)),*];

                fn read_field<'de, D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error> {
                    match key {
                        $(stringify!($field) => self.$field = Deserialize::deserialize(value)?,)*
                        _ => return Err(serde::de::Error::unknown_field(key, Self::KEYS)),
                    }
                    Ok(())
                }

                fn check(&self) -> Result<(), $crate::Error> {
                    self.validate()
                }
            }

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    // What could not be read back is not written.
                    self.validate().map_err(serde::ser::Error::custom)?;
                    let mut fields = serializer.serialize_struct(stringify!($name), Self::KEYS.len())?;
                    fields.serialize_field("version", &VERSION)?;
                    $(fields.serialize_field(stringify!($field), &self.$field)?;)*
                    fields.end()
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    deserializer.deserialize_struct(stringify!($name), Self::KEYS, Reader(Self::default()))
                }
            }
        };
    };
}
pub(super) use stored_tuning;

/// Reads fields over the defaults that it holds.
pub(super) struct Reader<T>(pub(super) T);

impl<'de, T: Stored> Visitor<'de> for Reader<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table of tuning fields")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<T, A::Error> {
        let mut unknown = None;
        while let Some(Key(key)) = map.next_key()? {
            if key == "version" {
                check_version(map.next_value()?)?;
            } else if T::KEYS.contains(&key.as_str()) {
                map.next_value_seed(Field(&mut self.0, &key))?;
            } else {
                map.next_value::<IgnoredAny>()?;
                unknown.get_or_insert(key);
            }
        }
        match unknown {
            Some(key) => Err(de::Error::unknown_field(&key, T::KEYS)),
            None => checked(self.0),
        }
    }

    /// Compact formats store the values alone, in order.
    fn visit_seq<A: SeqAccess<'de>>(mut self, mut values: A) -> Result<T, A::Error> {
        check_version(values.next_element()?.ok_or_else(|| de::Error::missing_field("version"))?)?;
        for key in &T::KEYS[1..] {
            values.next_element_seed(Field(&mut self.0, key))?.ok_or_else(|| de::Error::missing_field(key))?;
        }
        checked(self.0)
    }
}

fn checked<T: Stored, E: de::Error>(tuning: T) -> Result<T, E> {
    tuning.check().map(|()| tuning).map_err(E::custom)
}

fn check_version<E: de::Error>(version: u32) -> Result<(), E> {
    match version {
        0 => Err(E::custom("`version` is 0, but versions start at 1")),
        1..=VERSION => Ok(()),
        _ => Err(E::custom(format_args!("`version` is {version}, but this release reads tunings up to {VERSION}"))),
    }
}

/// One field of a tuning, by its key.
struct Field<'a, T>(&'a mut T, &'a str);

impl<'de, T: Stored> DeserializeSeed<'de> for Field<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.read_field(self.1, value)
    }
}

/// A field's name. Some formats write these unlike strings.
#[derive(Default)]
struct Key(String);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self::default())
    }
}

impl Visitor<'_> for Key {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a field's name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.to_owned()))
    }
}
