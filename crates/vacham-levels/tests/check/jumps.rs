use vacham::{Collider, Input, Platformer, Tuning, World};
use vacham_levels::check::{DT, Outcome, Report};

use crate::plan::*;

/// A ledge so long that its goal can only be had by standing on it.
fn ledge(plan: Plan, tuning: Tuning, height: f32) -> Report {
    plan.floor(-60.0, 100.0).solid([100.0, -height, 200.0, height]).check(tuning, [280.0, -height])
}

#[test]
fn a_ledge_is_reached_only_by_a_preset_that_jumps_high_enough() {
    for (tuning, jump) in [(Tuning::challenge(), 111.17), (Tuning::kid(), 156.27)] {
        for height in [108.0, 120.0, 160.0, jump - 0.1, jump + 0.1] {
            let report = ledge(Plan::new(), tuning, height);
            if height < jump {
                assert_eq!((report.outcome(), report.missed_surfaces.len()), (Outcome::Passed, 0), "{height}");
            } else {
                assert_eq!((report.outcome(), report.missed_surfaces.len()), (Outcome::Failed, 1), "{height}");
                assert_near(report.missed_surfaces[0].short_by, height - jump, 0.1);
                assert_near(report.missed_surfaces[0].line[0].distance([83.0, -height].into()), 0.0, 0.2);
            }
        }
    }
}

#[test]
fn the_answer_is_the_same_mirrored_upside_down_and_in_other_units() {
    for axes in [[-1.0, 1.0], [1.0, -1.0], [0.01, -0.01], [-100.0, 100.0]] {
        assert_eq!(ledge(Plan::with_axes(axes), Tuning::challenge(), 108.0).outcome(), Outcome::Passed);
        let report = ledge(Plan::with_axes(axes), Tuning::challenge(), 120.0);
        assert_near(report.missed_surfaces[0].short_by / axes[0].abs(), 8.83, 0.1);
    }
}

#[test]
fn a_pickup_overhead_is_missed_by_the_distance_from_the_head() {
    for (bottom, short_by) in [(163.0, 0.0), (170.0, 6.83), (400.0, 236.83)] {
        let report = Plan::new().floor(-100.0, 100.0).check(Tuning::challenge(), [50.0, -bottom]);
        assert_near(report.items[0].short_by, short_by, 0.01);
    }
}

/// The widest gap that can be crossed to ground `rise` higher, by trying every place and tick for each jump.
fn widest_gap(tuning: Tuning, rise: f32) -> f32 {
    let mut world = World::new();
    world.insert(Collider::rect([1000.0, 20.0]).at([-500.0, 10.0])).unwrap();
    // At full speed, on the last hair of the edge.
    let mut player = Platformer::new(world.insert(Collider::rect([34.0, 52.0]).at([16.98, -26.0])).unwrap(), tuning);
    player.velocity.x = tuning.run_speed;
    let mut widest = 0.0_f32;
    for first in 0..12 {
        for second in if tuning.air_jumps > 0 { first + 1..80 } else { 0..1 } {
            let (mut world, mut player) = (world.clone(), player.clone());
            for tick in 0..200 {
                let input =
                    Input::new().run(1.0).jump_held(true).jump_pressed(tick == first || (tick > 0 && tick == second));
                let frame = player.update(&mut world, input, DT).unwrap();
                if frame.previous_bottom <= -rise {
                    widest = widest.max(frame.bounds.max.x);
                }
            }
        }
    }
    widest
}

#[test]
fn a_gap_just_within_a_running_jump_is_crossed_and_one_just_beyond_is_not() {
    let double = tuned(|tuning| tuning.air_jumps = 1);
    for (tuning, rise) in [(Tuning::challenge(), 0.0), (Tuning::kid(), 0.0), (Tuning::challenge(), 70.0), (double, 0.0)]
    {
        let widest = widest_gap(tuning, rise);
        for (edge, margin) in [(100.0, -1.0), (61.3, -1.0), (122.9, -1.0), (100.0, 0.5)] {
            let far = edge + widest + margin;
            let plan = Plan::new().floor(-30.0, edge).solid([far, -rise, 120.0, 20.0]);
            assert_eq!(
                plan.reaches(tuning, [far + 110.0, -rise]),
                margin < 0.0,
                "a gap of {widest} {margin:+} at {edge}"
            );
        }
    }
}

#[test]
fn a_jump_can_turn_back_round_an_overhang() {
    for (height, reached) in [(109.0, true), (112.0, false)] {
        let shelf = Plan::new().floor(-100.0, 85.0).solid([-100.0, -height, 190.0, 16.0]);
        let plan = shelf.solid([-120.0, -400.0, 20.0, 400.0]).solid([-100.0, -height - 100.0, 100.0, 20.0]);
        assert_eq!(plan.reaches(Tuning::challenge(), [-90.0, -height]), reached, "{height}");
    }
}
