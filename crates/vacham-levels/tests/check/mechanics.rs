use vacham::{Collider, Tile, Tilemap, Tuning};

use crate::plan::*;

#[test]
fn one_way_platforms_are_jumped_through_with_the_land_tolerance() {
    for (height, one_way, reached) in [(118.0, true, true), (120.0, true, false), (100.0, false, false)] {
        let walls = Plan::new().solid([-80.0, -400.0, 20.0, 400.0]).solid([60.0, -400.0, 20.0, 400.0]);
        let plan = walls.floor(-60.0, 60.0).with([-60.0, -height, 120.0, 4.0], |shelf| shelf.one_way(one_way));
        assert_eq!(plan.reaches(Tuning::challenge(), [0.0, -height - 150.0]), reached, "{height}");
    }
}

#[test]
fn one_way_platforms_are_dropped_through() {
    for one_way in [true, false] {
        let walls = Plan::new().solid([-80.0, -300.0, 20.0, 400.0]).solid([60.0, -300.0, 20.0, 400.0]);
        let plan =
            walls.with([-60.0, 0.0, 120.0, 4.0], |floor| floor.one_way(one_way)).solid([-60.0, 90.0, 120.0, 9.0]);
        assert_eq!(plan.reaches(Tuning::challenge(), [0.0, 90.0]), one_way);
    }
}

#[test]
fn a_slope_is_walked_up_unless_it_is_too_steep() {
    for (width, reached) in [(300.0, true), (100.0, false)] {
        let mut plan = Plan::new().floor(-40.0, 40.0).solid([40.0 + width, -300.0, 60.0, 300.0]);
        plan.world.insert(Collider::polygon([[40.0, 0.0], [40.0 + width, -300.0], [40.0 + width, 0.0]])).unwrap();
        let report = plan.check(Tuning::challenge(), [80.0 + width, -300.0]);
        assert_eq!((report.items[0].short_by == 0.0, report.missed_surfaces.len()), (reached, usize::from(!reached)));
    }
}

#[test]
fn a_hill_of_tiles_out_of_reach_is_one_missed_surface() {
    let mut map = Tilemap::new(6, 3, [32.0, 32.0]).unwrap();
    for column in 0..6 {
        map.set(column, 1, Tile::SOLID).unwrap();
        map.set(column, 2, Tile::SOLID).unwrap();
    }
    for (column, tile) in [(2, Tile::slope(0.0, 1.0)), (3, Tile::slope(1.0, 0.0))] {
        map.set(column, 0, tile).unwrap();
    }
    let mut plan = Plan::new().floor(-40.0, 40.0);
    plan.world.insert(Collider::tiles(map).at([0.0, -400.0])).unwrap();
    let missed = plan.check(Tuning::challenge(), [0.0, 0.0]).missed_surfaces;
    assert_eq!(missed.len(), 1, "{missed:?}");
    assert_near(missed[0].line.iter().map(|point| point.y).fold(0.0, f32::min), -400.0, 0.1);
}

#[test]
fn a_ladder_is_climbed_by_a_tuning_that_can_even_if_it_takes_a_jump_to_get_on() {
    for (climb_speed, foot, reached) in
        [(120.0, 0.0, true), (20.0, 150.0, true), (120.0, 170.0, false), (0.0, 0.0, false)]
    {
        let ladder = [96.0, -400.0, 6.0, 400.0 - foot];
        let plan = Plan::new().floor(-40.0, 160.0).with(ladder, |ladder| ladder.trigger(true).layer(LADDERS));
        let tuning = tuned(|tuning| tuning.climb_speed = climb_speed);
        assert_eq!(plan.solid([130.0, -400.0, 99.0, 20.0]).reaches(tuning, [220.0, -400.0]), reached, "{foot}");
    }
}

#[test]
fn each_air_jump_adds_its_height() {
    for (air_jumps, height, reached) in [(1, 222.0, true), (1, 223.0, false), (2, 332.0, true), (9999, 500.0, true)] {
        let plan = Plan::new().floor(-40.0, 60.0).solid([60.0, -height, 200.0, height]);
        assert_eq!(plan.reaches(tuned(|tuning| tuning.air_jumps = air_jumps), [250.0, -height]), reached, "{height}");
    }
}

#[test]
fn a_shaft_is_climbed_by_wall_jumps() {
    for wall_jump_speed in [0.0, 500.0] {
        let walls = Plan::new().solid([-80.0, -600.0, 20.0, 600.0]).solid([60.0, -600.0, 20.0, 600.0]);
        let tuning = tuned(|tuning| tuning.wall_jump_speed = wall_jump_speed);
        assert_eq!(walls.floor(-60.0, 60.0).reaches(tuning, [70.0, -600.0]), wall_jump_speed > 0.0);
    }
}

#[test]
fn a_hole_hardly_wider_than_the_body_is_found() {
    for (hole, reached) in [(35.0, true), (33.0, false)] {
        let walls = Plan::new().solid([-60.0, -70.0, 20.0, 70.0]).solid([240.0, -70.0, 20.0, 70.0]);
        let room = walls.solid([-60.0, -90.0, 320.0, 20.0]).floor(-40.0, 101.7).floor(101.7 + hole, 240.0);
        assert_eq!(room.solid([60.0, 200.0, 120.0, 20.0]).reaches(Tuning::challenge(), [120.0, 200.0]), reached);
    }
}

#[test]
fn a_run_up_on_ice_is_taken_in_full() {
    let ice = tuned(|tuning| (tuning.acceleration, tuning.deceleration, tuning.air_control) = (150.0, 100.0, 0.0));
    assert!(Plan::new().floor(-300.0, 20.0).floor(260.0, 400.0).reaches(ice, [390.0, 0.0]));
}
