//! Swept colliders.

use vacham::*;

use crate::stage::{Stage, in_every_variant, others};

fn bullet(s: &mut Stage, [x, y]: [f32; 2]) -> ColliderId {
    s.add(s.rect([x, y, 4.0, 4.0]).swept(true).trigger(true))
}

fn fly(s: &mut Stage, id: ColliderId, delta: [f32; 2]) {
    s.world.translate(id, s.vector(delta)).unwrap();
}

#[test]
fn a_fast_bullet_enters_and_leaves_a_thin_trigger_in_one_step() {
    in_every_variant(|s| {
        let (trigger, bullet) = (s.trigger([50.0, 0.0, 2.0, 32.0]), bullet(s, [0.0, 8.0]));
        s.slide(bullet, [100.0, 0.0]);
        let events = s.step();
        assert_eq!((others(events.entered(), bullet), others(events.exited(), bullet)), (vec![trigger], vec![trigger]));
        assert_eq!((events.entered().len(), events.exited().len()), (2, 2));
        assert_eq!(s.step(), Events::new());
    });
}

#[test]
fn a_bullet_that_a_wall_stops_raises_nothing_behind_it() {
    in_every_variant(|s| {
        s.trigger([50.0, 0.0, 2.0, 32.0]);
        s.solid([30.0, 0.0, 4.0, 32.0]);
        let bullet = bullet(s, [0.0, 8.0]);
        s.slide(bullet, [100.0, 0.0]);
        s.assert_at(bullet, [26.0, 8.0]);
        assert_eq!(s.step(), Events::new());
    });
}

#[test]
fn a_bullet_meets_things_in_the_order_of_its_path() {
    in_every_variant(|s| {
        let (last, enemy) =
            (s.add(s.circle([202.0, 60.0], 4.0)), s.add(s.polygon(&[[90.0, 0.0], [99.0, 0.0], [95.0, 30.0]])));
        let (wall, bullet) = (s.solid([32.0, 0.0, 16.0, 32.0]), bullet(s, [0.0, 8.0]));
        // On the straight line between the ends, but not on the path.
        s.trigger([100.0, 30.0, 8.0, 8.0]);
        fly(s, bullet, [200.0, 0.0]);
        fly(s, bullet, [0.0, 50.0]);
        let events = s.step();
        assert_eq!(others(events.entered(), bullet), [wall, enemy, last]);
        assert_eq!(others(events.exited(), bullet), [wall, enemy]);
    });
}

#[test]
fn a_teleport_has_no_path() {
    in_every_variant(|s| {
        let triggers = [0.0, 96.0, 200.0].map(|x| s.trigger([x, 0.0, 32.0, 32.0]));
        let body = s.add(s.rect([8.0, 8.0, 8.0, 8.0]).swept(true));
        s.step();
        s.world.set_position(body, s.point([212.0, 12.0])).unwrap();
        let events = s.step();
        assert_eq!(
            (others(events.exited(), body), others(events.entered(), body)),
            (vec![triggers[0]], vec![triggers[2]])
        );
    });
}

#[test]
fn two_bullets_meet_only_if_they_cross_at_the_same_time() {
    for (start, meets) in [(-50.0, true), (-10.0, false)] {
        in_every_variant(|s| {
            let (a, b) = (bullet(s, [-50.0, 0.0]), bullet(s, [0.0, start]));
            fly(s, a, [100.0, 0.0]);
            fly(s, b, [0.0, 30.0]);
            fly(s, b, [0.0, 70.0]);
            assert_eq!(others(s.step().entered(), a) == [b], meets);
        });
    }
}

#[test]
fn a_swept_body_raises_nothing_by_walking_on_the_ground() {
    in_every_variant(|s| {
        s.solid([0.0, 64.0, 128.0, 16.0]);
        s.slope([32.0, 45.0, 37.0, 19.0], 0.0, 1.0, false);
        let body = s.add(s.rect([0.0, 48.0, 8.0, 16.0]).swept(true));
        for _ in 0..20 {
            s.slide(body, [3.1, 2.0]);
            assert_eq!(others(s.step().entered(), body), []);
        }
    });
}

#[test]
fn a_swept_child_travels_with_its_parent() {
    in_every_variant(|s| {
        let (target, hero) =
            (s.trigger([50.0, -20.0, 2.0, 8.0]), s.add(Collider::rect([s.length(8.0); 2]).at(s.point([0.0, 0.0]))));
        let blade = s.add(Collider::circle(s.length(2.0)).at(s.vector([0.0, -16.0])).parent(hero).swept(true));
        s.slide(hero, [100.0, 0.0]);
        assert_eq!(others(s.step().entered(), target), [blade]);
    });
}

#[test]
fn a_swept_polygon_has_its_true_shape() {
    in_every_variant(|s| {
        let wedge = s.add(s.polygon(&[[0.0, 0.0], [20.0, 20.0], [0.0, 20.0]]).swept(true));
        let (_missed, met) = (s.trigger([64.0, 50.0, 2.0, 2.0]), s.add(s.polyline(&[[50.0, 60.0], [52.0, 61.0]])));
        fly(s, wedge, [100.0, 100.0]);
        assert_eq!(others(s.step().entered(), wedge), [met]);
    });
}

#[test]
fn one_way_tiles_stop_a_bullet_only_from_above() {
    for (start, flight, meets) in [(0.0, 36.0, true), (70.0, -34.0, false)] {
        in_every_variant(|s| {
            s.fill([0.0, 32.0, 32.0, 16.0], Tile::ONE_WAY);
            let bullet = bullet(s, [8.0, start]);
            fly(s, bullet, [0.0, flight]);
            assert_eq!(s.step().entered().len() == 2, meets);
        });
    }
}
