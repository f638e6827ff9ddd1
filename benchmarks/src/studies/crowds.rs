//! The grid, the quadtree and the crowd's own choice, on crowds of each kind.

use vacham::{Agent, Crowd, CrowdIndex, Near};

use crate::bench::{Bench, Target};
use crate::harness::{Outcome, drive_batch, drive_crowd};
use crate::workloads::{self as scenes, CROWD_K, CROWD_RADIUS, V2};

const FRAMES: usize = 60;

/// What one odd agent may add to the time of all the others.
const ONE_ODD_AGENT: Target = Target::AtMost(1.5);

pub fn even(bench: &mut Bench) {
    let scene = scenes::crowd(50_000, FRAMES);
    choice(bench, |crowd| separate(crowd, &scene, None));
}

pub fn clusters(bench: &mut Bench) {
    let points = scenes::clusters().points;
    let shifted = |frame| points.iter().map(|point| point.map(|v| v + frame as f32)).collect();
    let scene = scenes::Crowd { frames: (0..FRAMES).map(shifted).collect() };
    choice(bench, |crowd| separate(crowd, &scene, None));
}

/// A rebuild of the clusters, and the searches of nearest-query.
pub fn nearest(bench: &mut Bench) {
    let (scenes::Clusters { points, queries }, radius) = (scenes::clusters(), scenes::NEAREST_RADIUS);
    choice(bench, |mut crowd| {
        let mut found = Vec::new();
        drive_batch(|check| {
            crowd.rebuild(points.iter().map(|&point| Agent::new(point, 0.0))).unwrap();
            for &query in &queries {
                crowd.nearest(Near::point(query).within(radius), scenes::NEAREST_K, &mut found);
                found.iter().for_each(|neighbor| check.add(neighbor.distance));
            }
        })
    });
}

/// Four times as dense, so that about half the agents overlap more than k others.
pub fn packed(bench: &mut Bench) {
    let mut scene = scenes::crowd(50_000, FRAMES);
    scene.frames.iter_mut().for_each(|frame| frame.as_flattened_mut().iter_mut().for_each(|v| *v *= 0.5));
    choice(bench, |crowd| separate(crowd, &scene, None));
}

pub fn boss(bench: &mut Bench) {
    with_one_more(bench, Agent::new([1600.0; 2], 400.0));
}

pub fn outlier(bench: &mut Bench) {
    with_one_more(bench, Agent::new([1e9; 2], CROWD_RADIUS));
}

/// 10,000 agents on one point, and the frames in which they first spread out.
pub fn pile(bench: &mut Bench) {
    let even = scenes::crowd(10_000, FRAMES);
    let pile = scenes::Crowd { frames: vec![vec![[100.0; 2]; 10_000]; 12] };
    let spreading =
        scenes::Crowd { frames: std::iter::successors(Some(pile.frames[0].clone()), relaxed).take(12).collect() };
    let [even, piled, grid, quadtree, spreading] = bench.compare([
        ("even", &|| separate(Crowd::new(), &even, None)),
        ("one point", &|| separate(Crowd::new(), &pile, None)),
        ("one point, grid", &|| separate(Crowd::with_index(CrowdIndex::Grid), &pile, None)),
        ("one point, quadtree", &|| separate(Crowd::with_index(CrowdIndex::Quadtree), &pile, None)),
        ("spreading", &|| separate(Crowd::new(), &spreading, None)),
    ]);
    bench.require_agreement(&[piled, grid, quadtree], 0.0);
    bench.record_ratio(piled, even, Target::AtMost(50.0));
    bench.record_ratio(spreading, even, None);
}

#[expect(clippy::ptr_arg, reason = "`successors` passes its own item")]
fn relaxed(centres: &Vec<V2>) -> Option<Vec<V2>> {
    let (mut crowd, mut pushes) = (Crowd::new(), Vec::new());
    crowd.rebuild(agents(centres)).unwrap();
    crowd.separate(CROWD_K, &mut pushes);
    Some(centres.iter().zip(pushes).map(|(&[x, y], push)| [x + push.x, y + push.y]).collect())
}

fn agents(centres: &[V2]) -> impl Iterator<Item = Agent> {
    centres.iter().map(|&centre| Agent::new(centre, CROWD_RADIUS))
}

fn separate(mut crowd: Crowd, scene: &scenes::Crowd, extra: Option<Agent>) -> Outcome {
    let mut pushes = Vec::new();
    drive_crowd(scene, |centres, out| {
        crowd.rebuild(agents(centres).chain(extra)).unwrap();
        crowd.separate(CROWD_K, &mut pushes);
        out.iter_mut().zip(&pushes).for_each(|(out, &push)| *out = push.into());
    })
}

fn choice(bench: &mut Bench, run: impl Fn(Crowd) -> Outcome) {
    let rows @ [chosen, grid, quadtree] = bench.compare([
        ("chosen", &|| run(Crowd::new())),
        ("grid", &|| run(Crowd::with_index(CrowdIndex::Grid))),
        ("quadtree", &|| run(Crowd::with_index(CrowdIndex::Quadtree))),
    ]);
    bench.require_agreement(&rows, 0.0);
    let (better, worse) = if grid.median_ms <= quadtree.median_ms { (grid, quadtree) } else { (quadtree, grid) };
    bench.record_ratio(chosen, better, Target::AtMost(1.2));
    bench.record_ratio(worse, better, None);
}

fn with_one_more(bench: &mut Bench, odd_one: Agent) {
    let scene = scenes::crowd(50_000, FRAMES);
    let run = |index, extra| separate(Crowd::with_index(index), &scene, extra);
    let [chosen, grid, quadtree, plain_chosen, plain_grid, plain_quadtree] = bench.compare([
        ("chosen", &|| separate(Crowd::new(), &scene, Some(odd_one))),
        ("grid", &|| run(CrowdIndex::Grid, Some(odd_one))),
        ("quadtree", &|| run(CrowdIndex::Quadtree, Some(odd_one))),
        ("chosen, without it", &|| separate(Crowd::new(), &scene, None)),
        ("grid, without it", &|| run(CrowdIndex::Grid, None)),
        ("quadtree, without it", &|| run(CrowdIndex::Quadtree, None)),
    ]);
    bench.require_agreement(&[chosen, grid, quadtree], 0.0);
    for (with, without) in [(chosen, plain_chosen), (grid, plain_grid), (quadtree, plain_quadtree)] {
        bench.record_ratio(with, without, ONE_ODD_AGENT);
    }
}
