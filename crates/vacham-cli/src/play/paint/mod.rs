//! Shapes, text and effects. Apart from the window and its keys, nothing else knows of macroquad.

mod effects;
mod shapes;
mod sprites;
mod text;
pub(super) mod theme;
mod tween;
mod view;

pub(super) use effects::Effects;
pub(super) use macroquad::color::Color;
pub(super) use shapes::*;
pub(super) use sprites::*;
pub(super) use text::{Align, Style, Type};
pub(super) use tween::Tween;
pub(super) use view::View;
