use fastrand::Rng;
use vacham::{Crowd, CrowdIndex, Near, Vec2};

use crate::scenes::{self, Circle, crowds, fill, offset, pick, seeds};

#[derive(Clone, Copy, Debug)]
struct Question {
    point: Vec2,
    k: usize,
    within: Option<f32>,
    overlapping: Option<f32>,
    ignore: Option<usize>,
    ignore_group: u32,
    /// The closure accepts the indexes that this divides.
    divisor: usize,
}

impl Question {
    fn random(rng: &mut Rng, circles: &[Circle]) -> Self {
        let any = |rng: &mut Rng| rng.choice(circles).copied().unwrap_or(Circle::new(0.0, 0.0, 1.0));
        let own = rng.usize(..circles.len().max(1));
        let from = circles.get(own).map_or(Vec2::ZERO, |circle| circle.at);
        let point = from + offset(rng) * any(rng).distance(from) * pick(rng, &[0.0, 0.0, 0.01, 0.2, 1.0, 1000.0]);
        // Some agent is exactly on the edge, or the radius is any other.
        let radius = |rng: &mut Rng| any(rng).distance(point) * pick(rng, &[1.0, 1.0, 0.0, 0.03, 0.3]);
        Self {
            point,
            k: pick(rng, &[0, 1, 1, 2, 6, 8, 8, 17, 48, 100, usize::MAX]),
            within: rng.bool().then(|| radius(rng)),
            overlapping: (rng.u8(..3) == 0).then(|| radius(rng)),
            ignore: rng.bool().then_some(own),
            ignore_group: pick(rng, &[0, 0, 1, u32::MAX]),
            divisor: pick(rng, &[1, 1, 1, 2, 97]),
        }
    }

    fn brute_force(&self, circles: &[Circle]) -> Vec<(usize, f32)> {
        let allowed = |&(index, distance): &(usize, f32)| {
            let circle: Circle = circles[index];
            self.within.is_none_or(|radius| distance < radius)
                && self.overlapping.is_none_or(|radius| distance < radius + circle.radius)
                && self.ignore != Some(index)
                && (circle.group == 0 || circle.group != self.ignore_group)
                && index % self.divisor == 0
        };
        let mut all: Vec<_> = circles.iter().map(|c| c.distance(self.point)).enumerate().filter(allowed).collect();
        all.sort_by(|a, b| a.1.total_cmp(&b.1));
        all.truncate(self.k);
        all
    }

    fn ask(&self, crowd: &Crowd) -> Vec<(usize, f32)> {
        let mut near = Near::point(self.point).ignore_group(self.ignore_group);
        near = self.within.map_or(near, |radius| near.within(radius));
        near = self.overlapping.map_or(near, |radius| near.overlapping(radius));
        near = self.ignore.map_or(near, |index| near.ignore(index));
        let (mut found, mut asked) = (Vec::new(), vec![false; crowd.len()]);
        let accept = |index: usize| {
            assert!(!std::mem::replace(&mut asked[index], true), "asked twice about {index}");
            index.is_multiple_of(self.divisor)
        };
        match (self.divisor, self.k) {
            (1, usize::MAX) => crowd.all_near(near, &mut found),
            (1, k) => crowd.nearest(near, k, &mut found),
            (_, k) => crowd.nearest_where(near, k, accept, &mut found),
        }
        found.iter().map(|neighbor| (neighbor.index, neighbor.distance)).collect()
    }
}

fn check(crowds: &mut [Crowd], circles: &[Circle], rng: &mut Rng, label: u64) {
    crowds.iter_mut().for_each(|crowd| fill(crowd, circles));
    for _ in 0..25 {
        let question = Question::random(rng, circles);
        let expected = question.brute_force(circles);
        for crowd in &*crowds {
            assert_eq!(question.ask(crowd), expected, "scene {label}, {crowd:?}, {question:?}");
        }
    }
}

#[test]
fn every_index_finds_what_brute_force_finds() {
    let mut crowds = crowds();
    for seed in seeds(300) {
        let mut rng = Rng::with_seed(seed);
        check(&mut crowds, &scenes::random(&mut rng, 1200), &mut rng, seed);
    }
}

#[test]
fn large_crowds_find_what_brute_force_finds() {
    let (mut crowds, mut rng) = (crowds(), Rng::with_seed(1));
    let mut mixed = scenes::even(&mut rng, 35_000);
    mixed.extend(scenes::random(&mut rng, 5000));
    for (circles, label) in [mixed, scenes::clusters(&mut rng, 35_000)].iter().zip(0..) {
        check(&mut crowds, circles, &mut rng, label);
    }
}

#[test]
fn a_search_from_empty_land_finds_what_brute_force_finds() {
    let mut crowds = crowds();
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let circles = scenes::clusters(&mut rng, 6000);
        crowds.iter_mut().for_each(|crowd| fill(crowd, &circles));
        for _ in 0..60 {
            let point = Vec2::new(50_000.0, 30_000.0) + offset(&mut rng) * 70_000.0;
            let question = Question { point, within: None, overlapping: None, ..Question::random(&mut rng, &circles) };
            let expected = question.brute_force(&circles);
            assert!(crowds.iter().all(|crowd| question.ask(crowd) == expected), "scene {seed}, {question:?}");
        }
    }
}

#[test]
fn a_search_with_a_bad_number_finds_nothing() {
    let origin = Near::point([0.0, 0.0]);
    for mut crowd in crowds() {
        fill(&mut crowd, &[Circle::new(0.0, 0.0, 5.0), Circle::new(1.0, 0.0, 5.0)]);
        let mut found = Vec::new();
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let points = [Near::point([bad, 0.0]), Near::point([0.0, bad])];
            let radii = [origin.within(bad), origin.overlapping(bad), origin.within(-1.0), origin.overlapping(-1.0)];
            for near in points.into_iter().chain(radii) {
                crowd.all_near(origin, &mut found);
                assert_eq!(found.len(), 2);
                crowd.all_near(near, &mut found);
                assert_eq!(found, [], "{near:?}");
            }
        }
    }
}

#[test]
fn huge_numbers_in_a_search_are_harmless() {
    for mut crowd in crowds() {
        fill(&mut crowd, &scenes::even(&mut Rng::with_seed(2), 500));
        let mut found = Vec::new();
        crowd.all_near(Near::point([0.0, 0.0]).within(f32::MAX).overlapping(f32::MAX).ignore(usize::MAX), &mut found);
        assert_eq!(found.len(), 500);
        crowd.nearest(Near::point([1e18, -1e18]), 3, &mut found);
        assert_eq!(found.iter().map(|neighbor| neighbor.index).collect::<Vec<_>>(), [0, 1, 2]);
        crowd.nearest(Near::point([f32::MAX, f32::MIN]), 3, &mut found);
        assert_eq!(found, []);
    }
}

#[test]
fn a_closure_may_search_the_same_crowd() {
    let (mut crowd, mut found, mut company) = (Crowd::new(), Vec::new(), Vec::new());
    let circles = [0.0, 1.0, 50.0].map(|x| Circle::new(x, 0.0, 1.0));
    fill(&mut crowd, &circles);
    let is_alone = |index: usize| {
        crowd.nearest(Near::point(circles[index].at).within(10.0).ignore(index), 1, &mut company);
        company.is_empty()
    };
    crowd.nearest_where(Near::point([0.0, 0.0]), 1, is_alone, &mut found);
    assert_eq!(found[0].index, 2);
}

#[test]
fn threads_can_share_a_crowd() {
    let circles = scenes::even(&mut Rng::with_seed(3), 20_000);
    let mut crowd = Crowd::new();
    fill(&mut crowd, &circles);
    let work = || {
        let (mut found, mut pushes) = (Vec::new(), Vec::new());
        crowd.nearest(Near::point([700.0, 700.0]), 20, &mut found);
        crowd.separate(6, &mut pushes);
        (found, pushes)
    };
    let [first, second] = std::thread::scope(|scope| [scope.spawn(work), scope.spawn(work)].map(|t| t.join().unwrap()));
    assert!(first == second && first == work());
}

#[test]
fn the_index_is_chosen_from_the_agents() {
    let (mut crowd, mut rng) = (Crowd::new(), Rng::with_seed(4));
    let mut index_for = |circles: &[Circle]| {
        fill(&mut crowd, circles);
        crowd.index()
    };
    let mut even = scenes::even(&mut rng, 20_000);
    assert_eq!(index_for(&even), CrowdIndex::Grid);
    assert_eq!(index_for(&[Circle::new(3.0, 4.0, 5.0); 1000]), CrowdIndex::Quadtree);
    assert_eq!(index_for(&scenes::clusters(&mut rng, 50_000)), CrowdIndex::Grid);
    even.extend([Circle::new(1e9, -1e9, 5.0), Circle::new(500.0, 500.0, 800.0)]);
    assert_eq!(index_for(&even), CrowdIndex::Grid, "an outlier and a boss change nothing");
}
