//! The palette.

use super::Color;

pub(crate) const NIGHT: Color = Color::from_hex(0x11142b);
pub(crate) const SKY_TOP: Color = Color::from_hex(0x272c68);
pub(crate) const SKY_LOW: Color = Color::from_hex(0xb5658c);
pub(crate) const FAR_HILLS: Color = Color::from_hex(0x5d4480);
pub(crate) const NEAR_HILLS: Color = Color::from_hex(0x41356c);
pub(crate) const ROCK: Color = Color::from_hex(0x191a37);
pub(crate) const GRASS: Color = Color::from_hex(0x4fd6a8);
pub(crate) const FLOOR: Color = Color::from_hex(0x1a1e3c);
pub(crate) const WALL: Color = Color::from_hex(0x3a4178);
pub(crate) const WALL_TOP: Color = Color::from_hex(0x59639f);
pub(crate) const WOOD: Color = Color::from_hex(0xe0a872);

pub(crate) const HERO: Color = Color::from_hex(0xff7a59);
pub(crate) const GOLD: Color = Color::from_hex(0xffd166);
pub(crate) const ICE: Color = Color::from_hex(0x6fd8ff);
pub(crate) const VIOLET: Color = Color::from_hex(0xb48cff);
pub(crate) const PINK: Color = Color::from_hex(0xff7ac8);
pub(crate) const DANGER: Color = Color::from_hex(0xff4d6a);

pub(crate) const CARD: Color = Color { a: 0.9, ..Color::from_hex(0x0d0f22) };
pub(crate) const BUTTON: Color = Color::from_hex(0x2b3057);
pub(crate) const TEXT: Color = Color::from_hex(0xf2f3ff);
pub(crate) const MUTED: Color = Color::from_hex(0xa4a9d1);
pub(crate) const ACCENT: Color = GRASS;

pub(crate) fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share.clamp(0.0, 1.0)))
}
