//! The version that leads every stored value that may grow.

/// Takes no memory. It is written as 1, and refuses any other number when read.
///
/// As a struct's first field, it lets a later release tell this layout from its own, in formats with no field names too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "u32", into = "u32"))]
pub(crate) struct Version;

impl Version {
    const NUMBER: u32 = 1;
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        Version::NUMBER
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            Self::NUMBER => Ok(Self),
            _ => Err(format!(
                "the stored format's `version` is {number}, but this release of vacham reads only version {}",
                Self::NUMBER
            )),
        }
    }
}
