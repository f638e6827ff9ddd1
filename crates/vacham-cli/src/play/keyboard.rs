//! Which keys and buttons ask for what.

use macroquad::input::{
    KeyCode, MouseButton, is_key_down, is_key_pressed, is_mouse_button_down, is_mouse_button_pressed, mouse_position,
};
use vacham::Vec2;

use super::controls::{Action, Controls};
use super::editor::Mouse;
use super::paint::View;

const BINDINGS: [(Action, &[KeyCode]); 23] = [
    (Action::Left, &[KeyCode::A, KeyCode::Left]),
    (Action::Right, &[KeyCode::D, KeyCode::Right]),
    (Action::Up, &[KeyCode::W, KeyCode::Up]),
    (Action::Down, &[KeyCode::S, KeyCode::Down]),
    (Action::Jump, &[KeyCode::Space]),
    (Action::Dash, &[KeyCode::Space]),
    (Action::Shoot, &[KeyCode::F]),
    (Action::Sword, &[KeyCode::E]),
    (Action::Blast, &[KeyCode::Q]),
    (Action::Mode, &[KeyCode::M]),
    (Action::Gravity, &[KeyCode::G]),
    (Action::NextLevel, &[KeyCode::L]),
    (Action::Check, &[KeyCode::C]),
    (Action::Replay, &[KeyCode::V]),
    (Action::Index, &[KeyCode::I]),
    (Action::More, &[KeyCode::Equal, KeyCode::KpAdd]),
    (Action::Fewer, &[KeyCode::Minus, KeyCode::KpSubtract]),
    (Action::Pause, &[KeyCode::P, KeyCode::Escape]),
    (Action::Tick, &[KeyCode::N]),
    (Action::Slow, &[KeyCode::T]),
    (Action::Restart, &[KeyCode::R]),
    (Action::Overlay, &[KeyCode::O]),
    (Action::Panel, &[KeyCode::Tab]),
];

pub(super) fn controls() -> Controls {
    let mut controls = Controls::default();
    for (action, keys) in BINDINGS {
        controls.set(action, keys.iter().copied().any(is_key_down), keys.iter().copied().any(is_key_pressed));
    }
    controls
}

/// Lets the mouse's buttons attack.
pub(super) fn add_buttons(controls: &mut Controls) {
    for (action, button) in [(Action::Shoot, MouseButton::Left), (Action::Sword, MouseButton::Right)] {
        controls.set(action, is_mouse_button_down(button), is_mouse_button_pressed(button));
    }
}

/// The scene whose number was pressed, counted from 0.
pub(super) fn chosen_scene() -> Option<usize> {
    [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3, KeyCode::Key4].into_iter().position(is_key_pressed)
}

/// In pixels.
pub(super) fn mouse() -> Mouse {
    Mouse {
        at: Vec2::from(mouse_position()) * View::crowding(),
        down: is_mouse_button_down(MouseButton::Left),
        pressed: is_mouse_button_pressed(MouseButton::Left),
        right_pressed: is_mouse_button_pressed(MouseButton::Right),
    }
}
