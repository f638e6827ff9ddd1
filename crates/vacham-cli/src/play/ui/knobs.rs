//! A slider for each field of the tunings. `unit` is the size of the scene's hero, beside the presets' own.

use vacham::{Integrator, TopDownTuning, Tuning};

use super::Panel;

type Page = fn(&mut Panel, &mut Tuning, f32);

pub(crate) const PLATFORMER_PAGES: [(&str, Page); 4] =
    [("Jump", jump), ("Run", run), ("Extras", extras), ("Hits", hits)];

fn jump(panel: &mut Panel, tuning: &mut Tuning, unit: f32) {
    panel.slider("gravity", &mut tuning.gravity, 100.0 * unit..=4000.0 * unit);
    panel.slider("max_fall", &mut tuning.max_fall, 50.0 * unit..=2000.0 * unit);
    panel.slider("jump_speed", &mut tuning.jump_speed, 0.0..=1200.0 * unit);
    panel.slider("held_gravity", &mut tuning.held_gravity, 0.2..=1.5);
    panel.slider("fall_gravity", &mut tuning.fall_gravity, 0.2..=3.0);
    panel.slider("jump_cut", &mut tuning.jump_cut, 0.0..=1.0);
    panel.slider("apex_speed", &mut tuning.apex_speed, 0.0..=300.0 * unit);
    panel.slider("apex_gravity", &mut tuning.apex_gravity, 0.1..=1.0);
    panel.slider("coyote_time", &mut tuning.coyote_time, 0.0..=0.5);
    panel.slider("jump_buffer", &mut tuning.jump_buffer, 0.0..=0.5);
    let integrators = [Integrator::SemiImplicit, Integrator::Exact];
    let chosen = integrators.iter().position(|&integrator| integrator == tuning.integrator);
    if let Some(index) = panel.buttons(&["semi-implicit", "exact"], chosen) {
        tuning.integrator = integrators[index];
    }
}

fn run(panel: &mut Panel, tuning: &mut Tuning, unit: f32) {
    panel.slider("run_speed", &mut tuning.run_speed, 0.0..=800.0 * unit);
    panel.slider("acceleration", &mut tuning.acceleration, 100.0 * unit..=8000.0 * unit);
    panel.slider("deceleration", &mut tuning.deceleration, 100.0 * unit..=8000.0 * unit);
    panel.slider("air_control", &mut tuning.air_control, 0.0..=1.0);
    panel.slider("land_tolerance", &mut tuning.land_tolerance, 0.0..=30.0 * unit);
    panel.slider("slope_limit", &mut tuning.slope_limit, 0.0..=1.4);
    panel.slider("step_height", &mut tuning.step_height, 0.0..=50.0 * unit);
    panel.slider("corner_correction", &mut tuning.corner_correction, 0.0..=20.0 * unit);
    panel.slider("platform_momentum", &mut tuning.platform_momentum, 0.0..=1.0);
}

fn extras(panel: &mut Panel, tuning: &mut Tuning, unit: f32) {
    if let Some(share) = panel.track("air_jumps", &tuning.air_jumps.to_string(), tuning.air_jumps as f32 / 4.0) {
        tuning.air_jumps = (share * 4.0).round() as u32;
    }
    panel.slider("wall_slide_speed", &mut tuning.wall_slide_speed, 0.0..=600.0 * unit);
    panel.slider("wall_jump_speed", &mut tuning.wall_jump_speed, 0.0..=1200.0 * unit);
    panel.slider("wall_jump_push", &mut tuning.wall_jump_push, 0.0..=800.0 * unit);
    panel.slider("wall_jump_lock", &mut tuning.wall_jump_lock, 0.0..=0.5);
    panel.slider("wall_reach", &mut tuning.wall_reach, unit..=20.0 * unit);
    panel.slider("climb_speed", &mut tuning.climb_speed, 0.0..=600.0 * unit);
}

fn hits(panel: &mut Panel, tuning: &mut Tuning, unit: f32) {
    panel.slider("hurtbox_scale", &mut tuning.hurtbox_scale, 0.0..=2.0);
    panel.slider("hurtbox_inset", &mut tuning.hurtbox_inset, 0.0..=16.0 * unit);
    panel.slider("graze", &mut tuning.graze, 0.0..=16.0 * unit);
    panel.slider("stomp_tolerance", &mut tuning.stomp_tolerance, 0.0..=50.0 * unit);
    panel.slider("stomp_bounce", &mut tuning.stomp_bounce, 0.0..=1200.0 * unit);
    panel.slider("safe_time", &mut tuning.safe_time, 0.0..=5.0);
}

pub(crate) fn top_down_knobs(panel: &mut Panel, tuning: &mut TopDownTuning, unit: f32) {
    panel.slider("speed", &mut tuning.speed, 0.0..=800.0 * unit);
    panel.slider("acceleration", &mut tuning.acceleration, 100.0 * unit..=8000.0 * unit);
    panel.slider("deceleration", &mut tuning.deceleration, 100.0 * unit..=8000.0 * unit);
    panel.slider("dash_speed", &mut tuning.dash_speed, 0.0..=2000.0 * unit);
    panel.slider("dash_time", &mut tuning.dash_time, 0.0..=0.5);
    panel.slider("dash_cooldown", &mut tuning.dash_cooldown, 0.0..=2.0);
    panel.slider("knock_back_time", &mut tuning.knock_back_time, 0.0..=1.0);
    panel.slider("doorway_correction", &mut tuning.doorway_correction, 0.0..=20.0 * unit);
}
