use glam::Vec2;

use super::*;
use crate::index::{Class, Index, Part, Rule, Shortlist, each_lane, pair_key};

const FIXED: Class = Class { groups: 1, rule: Rule { layers: 1, mask: 1 }, is_fixed: true };

/// Boxes on a lattice, so that many only touch, with a heap that overflows its cells and a few that cover many.
fn scene(rng: &mut fastrand::Rng, origin: f32, unit: f32) -> Vec<Aabb> {
    let count = rng.usize(200..1500);
    let side = (count as f32).sqrt() as u32 * 24;
    let one = |number: usize| {
        let (spread, longest) =
            if number < 30 { (12, 6) } else { (side, if number.is_multiple_of(97) { 150 } else { 9 }) };
        let (min, size) = ([0; 2].map(|_| rng.u32(..spread) as f32), [0; 2].map(|_| rng.u32(..longest) as f32));
        Aabb { min: Vec2::from(min) * unit + origin, max: (Vec2::from(min) + Vec2::from(size)) * unit + origin }
    };
    (0..count).map(one).collect()
}

fn index_of(bounds: &[Aabb], fixed: usize) -> Index {
    let (mut index, all) = (Index::new(None), Vec::from_iter(0..fixed as u32));
    bounds.iter().for_each(|_| index.push_slot());
    all.iter().for_each(|&slot| index.list(slot, FIXED, bounds));
    index.pack_changed(&all, bounds);
    index.end_step();
    index
}

#[test]
fn a_search_finds_each_box_that_it_touches_once_and_none_that_was_erased() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (origin, unit) in [(0.0, 1.0), (-333.3, 0.37), (1e6, 1.0), (-9e8, 256.0), (1e-9, 1e-8)].repeat(4) {
        let bounds = scene(&mut rng, origin, unit);
        let mut index = index_of(&bounds, bounds.len());
        let is_erased = |slot: usize| slot.is_multiple_of(5);
        (0..bounds.len()).filter(|&slot| is_erased(slot)).for_each(|slot| index.unlist(slot as u32, &bounds));
        let raster = &index.buckets[0].raster;
        assert!(raster.grids > 0 && raster.cells.len() > raster.frame.cell_count(), "at {origin}, nothing overflows");

        for _ in 0..500 {
            let corner = bounds[rng.usize(..bounds.len())].max + rng.i32(-1..=1) as f32 * rng.u32(..60) as f32 * unit;
            let area = Aabb::new(corner, corner + Vec2::from([0; 2].map(|_| rng.u32(..9).pow(2) as f32)) * unit);
            let mut times = vec![0; bounds.len()];
            raster.scan(area, |slots, lanes| each_lane(slots, lanes, |slot| times[slot as usize] += 1));
            let mut listed = Shortlist::new();
            let has_room = index.list_near(area, 1, &mut listed);
            for (slot, own) in bounds.iter().enumerate() {
                let is_wanted = own.meets(area) && !is_erased(slot);
                let is_drawn = !is_erased(slot) && usize::from(index.proxies[slot].grid) < raster.grids;
                let is_near = own.grown([2.0 / raster.frame.scale; 2]).meets(area);
                assert!((u32::from(is_wanted && is_drawn)..=u32::from(is_drawn && is_near)).contains(&times[slot]));
                assert!(!(has_room && is_wanted) || listed.contains(&(slot as u32)));
            }
        }
    }
}

#[test]
fn a_step_pairs_moving_boxes_with_a_raster_as_brute_force_does() {
    let mut rng = fastrand::Rng::with_seed(2);
    for origin in [0.0, 1e6].repeat(5) {
        let mut bounds = scene(&mut rng, origin, 1.0);
        let fixed = bounds.len();
        for _ in 0..100 {
            let corner = bounds[rng.usize(..fixed)].max - rng.u32(..4) as f32;
            bounds.push(Aabb::new(corner, corner + 5.0));
        }
        let (mut index, moving) = (index_of(&bounds, fixed), Vec::from_iter(fixed as u32..bounds.len() as u32));
        moving.iter().for_each(|&slot| index.list(slot, Class { is_fixed: false, ..FIXED }, &bounds));
        index.pack_changed(&moving, &bounds);
        assert!(index.buckets[0].raster.grids > 0);

        let mut found = Vec::new();
        index.fresh_pairs(Part { number: 0, count: 1 }, &bounds, &|_, _| true, &mut found);
        found.sort_unstable();
        found.dedup();
        found.retain(|&pair| pair >> 32 != pair & u64::from(u32::MAX));
        let all = moving.iter().flat_map(|&b| (0..b).map(move |a| (a, b)));
        let overlapping = all.filter(|&(a, b)| bounds[a as usize].overlaps(bounds[b as usize]));
        let mut expected = Vec::from_iter(overlapping.map(|(a, b)| pair_key(a, b)));
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}

#[test]
fn boxes_that_would_take_too_much_memory_get_no_raster() {
    let mut rng = fastrand::Rng::with_seed(3);
    let strewn = scene(&mut rng, 0.0, 1.0);
    let with_outlier = [&strewn[..], &[Aabb::new([1e9; 2], [1e9; 2])]].concat();
    let heaped = vec![Aabb::new([0.0; 2], [8.0; 2]); 2000];
    for (bounds, has_raster) in [(strewn, true), (with_outlier.repeat(8), false), (heaped, false)] {
        let index = index_of(&bounds, bounds.len());
        let raster = &index.buckets[0].raster;
        assert_eq!(raster.grids > 0, has_raster);
        assert!(raster.cells.capacity() * size_of::<Cell>() <= 36 * bounds.len() + 512 * size_of::<Cell>());
    }
}
