//! Enter, stay and exit.

use vacham::*;

use crate::stage::{in_every_variant, others};

#[test]
fn an_overlap_enters_stays_and_exits_on_both_sides() {
    in_every_variant(|s| {
        let (zone, body) = (s.trigger([32.0, 0.0, 16.0, 32.0]), s.body([0.0, 8.0, 12.0, 16.0]));
        let counts: Vec<_> = (0..9)
            .map(|_| {
                s.slide(body, [6.1, 0.0]);
                let events = s.step();
                assert!(events.entered().chain(events.stayed()).chain(events.exited()).all(|event| event.trigger));
                assert_eq!(others(events.stayed(), zone).len(), others(events.stayed(), body).len());
                [events.entered().len(), events.stayed().len(), events.exited().len()]
            })
            .collect();
        assert_eq!(counts[2..], [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 2, 0], [0, 2, 0], [0, 0, 2], [0, 0, 0]]);
    });
}

#[test]
fn removal_gives_one_exit_that_keeps_the_user_data() {
    in_every_variant(|s| {
        let (zone, body) = (s.trigger([0.0, 0.0, 32.0, 32.0]), s.add(s.rect([8.0, 8.0, 8.0, 8.0]).user_data(7)));
        s.step();
        s.world.remove(body).unwrap();
        let newcomer = s.add(s.rect([8.0, 8.0, 8.0, 8.0]).user_data(9));
        let events = s.step();
        assert_eq!(
            events.exited().map(|exit| (exit.this, exit.other, exit.other_data)).collect::<Vec<_>>(),
            [(zone, body, 7)]
        );
        assert_eq!(others(events.entered(), zone), [newcomer]);
        (0..3).for_each(|_| assert_ne!(s.body([0.0; 4]), body));
        assert!(!s.world.contains(body));
    });
}

#[test]
fn whatever_ends_an_overlap_raises_its_exit() {
    type Ending = fn(&mut World, ColliderId) -> Result<(), Error>;
    let endings: [Ending; 6] = [
        |world, id| world.set_enabled(id, false),
        |world, id| world.set_layer(id, Layers::NONE),
        |world, id| world.set_mask(id, Layers::bit(5)),
        |world, id| world.set_size(id, [2.0, 2.0]),
        |world, id| world.set_offset(id, [50.0, 0.0]),
        |world, id| world.replace(id, Collider::circle(1.0)),
    ];
    for end in endings {
        let (mut world, mut events) = (World::new(), Events::new());
        let a = world.insert(Collider::rect([10.0, 10.0])).unwrap();
        let b = world.insert(Collider::circle(5.0).at([8.0, 0.0])).unwrap();
        world.step(&mut events);
        assert!(events.entered().len() == 2 && events.entered().all(|event| !event.trigger));
        end(&mut world, a).unwrap();
        world.step(&mut events);
        assert_eq!((others(events.exited(), a), others(events.exited(), b)), (vec![b], vec![a]));
    }
}

#[test]
fn a_sensor_on_no_layer_hears_of_a_tile_that_is_edited_under_it() {
    let (mut world, mut events) = (World::new(), Events::default());
    let map = world.insert(Collider::tiles(Tilemap::new(4, 4, [16.0; 2]).unwrap()).trigger(true)).unwrap();
    world.insert(Collider::rect([8.0; 2]).at([24.0; 2]).layer(Layers::NONE).sensor(true)).unwrap();
    world.step(&mut events);
    for (tile, expected) in [(Tile::SOLID, [1, 0]), (Tile::EMPTY, [0, 1])] {
        world.set_tile(map, 1, 1, tile).unwrap();
        world.step(&mut events);
        assert_eq!([events.entered().len(), events.exited().len()], expected);
    }
}

#[test]
fn a_trigger_tilemap_raises_events_as_one_collider_and_a_solid_one_raises_none() {
    in_every_variant(|s| {
        let (map, body) = (s.fill([0.0, 0.0, 48.0, 16.0], Tile::SOLID), s.body([10.0, 4.0, 12.0, 8.0]));
        assert_eq!(s.step(), Events::new());
        s.world.set_trigger(map, true).unwrap();
        assert_eq!(others(s.step().entered(), body), [map]);
        s.slide(body, [20.0, 0.0]);
        assert_eq!(others(s.step().stayed(), body), [map]);
        s.fill([16.0, 0.0, 32.0, 16.0], Tile::EMPTY);
        assert_eq!(others(s.step().exited(), body), [map]);
        s.fill([32.0, 0.0, 16.0, 16.0], Tile::SOLID);
        assert_eq!(others(s.step().entered(), body), [map]);
    });
}

#[test]
fn polygons_overlap_by_their_true_shapes() {
    let lower = [[0.0, 0.0], [10.0, 10.0], [0.0, 10.0]];
    let cases: [(&[[f32; 2]], bool); 4] = [
        (&[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]], false),
        (&lower, true),
        (&[[1.0, 7.0], [2.0, 7.0], [2.0, 8.0]], true),
        (&[[4.0, 0.0], [10.0, 0.0], [4.0, 5.0]], true),
    ];
    for (points, overlaps) in cases {
        let (mut world, mut found) = (World::new(), Vec::new());
        let a = world.insert(Collider::polygon(lower)).unwrap();
        world.insert(Collider::polygon(points.iter().copied())).unwrap();
        world.overlapping(a, &mut found).unwrap();
        assert_eq!(found.len(), usize::from(overlaps), "{points:?}");
    }
}

#[test]
fn a_clone_continues_as_the_original_does() {
    in_every_variant(|s| {
        s.trigger([32.0, 0.0, 16.0, 32.0]);
        let (body, delta) = (s.body([0.0, 8.0, 12.0, 16.0]), s.vector([6.1, 0.0]));
        let tick = |world: &mut World| {
            let mut events = Events::new();
            world.move_and_slide(body, delta).unwrap();
            world.step(&mut events);
            events
        };
        (0..5).for_each(|_| _ = tick(&mut s.world));
        let mut clone = s.world.clone();
        for number in 6..10 {
            let events = tick(&mut clone);
            assert_eq!((events.entered().len(), events.exited().len()), (0, if number == 8 { 2 } else { 0 }));
            assert_ne!(clone.checksum(), s.world.checksum());
            assert_eq!((events, clone.checksum()), (tick(&mut s.world), s.world.checksum()));
        }
    });
}

#[test]
fn details_tell_layers_and_roots_even_of_a_side_that_was_removed() {
    let (mut world, mut events, mut plain) = (World::new(), Events::with_details(), Events::new());
    let hero = world.insert(Collider::circle(1.0).at([-50.0, 0.0])).unwrap();
    let arm = world.insert(Collider::circle(1.0).at([20.0, 0.0]).parent(hero)).unwrap();
    let sword = world.insert(Collider::circle(5.0).at([30.0, 0.0]).parent(arm).layer(Layers::bit(4))).unwrap();
    let slime = world.insert(Collider::circle(5.0).layer(Layers::bit(7))).unwrap();
    world.clone().step(&mut plain);
    assert_eq!(plain.details(plain.entered().next().unwrap()), None);

    for tick in 0..3 {
        if tick == 2 {
            world.remove(arm).unwrap();
        }
        world.step(&mut events);
        let event = events.entered().chain(events.stayed()).chain(events.exited()).find(|event| event.this == slime);
        let (event, details) = (event.unwrap(), events.details(event.unwrap()).unwrap());
        assert_eq!((event.other, details.this_root, details.other_root), (sword, slime, hero));
        assert_eq!((details.this_layer, details.other_layer, details.impact), (Layers::bit(7), Layers::bit(4), None));
    }
}
