//! Declares a tuning from one table, so that no field can be left out of its checks, its scaling or its file.

use crate::error::{self, Error};

/// Each row is `name: type = default, check, scaling;`. The check and the scaling are functions of this module or of
/// `error`. Defaults are part of the stored format, since a file may leave any field out: never change one.
macro_rules! tuning_table {
    (
        $(#[$doc:meta])*
        pub struct $name:ident {
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr, $check:ident, $scaling:ident;)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            /// Refuses a senseless tuning, naming the first field at fault. Controllers call this on every update.
            #[inline]
            pub fn validate(&self) -> Result<(), $crate::Error> {
                $($check(stringify!($field), self.$field)?;)*
                Ok(())
            }

            /// The same feel in another unit: lengths, speeds and accelerations are multiplied by `factor`.
            ///
            /// The presets are in pixels. For a world in metres at 32 pixels to the metre, pass `1.0 / 32.0`.
            #[must_use]
            pub fn scaled(self, factor: f32) -> Self {
                Self { $($field: $scaling(self.$field, factor),)* }
            }
        }

        #[cfg(feature = "serde")]
        $crate::character::stored::stored_tuning!($name { $($field)* });
    };
}
pub(super) use tuning_table;

#[inline]
pub(super) fn fraction(name: &'static str, value: f32) -> Result<f32, Error> {
    error::require(name, value, (0.0..=1.0).contains(&value), "from 0 to 1")
}

#[inline]
pub(super) fn incline(name: &'static str, value: f32) -> Result<f32, Error> {
    let valid = (0.0..std::f32::consts::FRAC_PI_2).contains(&value);
    error::require(name, value, valid, "an angle in radians, from 0 to below π/2")
}

/// The check of a type that has no senseless value.
#[inline]
pub(super) fn any<T>(_name: &'static str, value: T) -> Result<T, Error> {
    Ok(value)
}

/// The scaling of a length, a speed or an acceleration.
pub(super) fn length(value: f32, factor: f32) -> f32 {
    value * factor
}

/// The scaling of a time, a ratio or a count.
pub(super) fn fixed<T>(value: T, _factor: f32) -> T {
    value
}
