//! Scenes are written once, in pixels with y down, and run mirrored, y-up and at other scales.

use vacham::{Aabb, Collider, ColliderId, FallingBody, Frame, Input, Platformer, Settings, Tuning, Vec2, World};

pub(crate) const DT: f32 = 1.0 / 60.0;
pub(crate) const IDLE: Input = Input::new();
pub(crate) const RIGHT: Input = IDLE.run(1.0);
pub(crate) const HOLD: Input = IDLE.jump_held(true);
pub(crate) const JUMP: Input = HOLD.jump_pressed(true);

/// Runs `test` on an empty scene in each orientation and unit.
pub(crate) fn in_every_view(test: impl Fn(Scene)) {
    for axes in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [0.01, -0.01], [-100.0, 100.0]] {
        println!("axes {axes:?}");
        test(Scene::new(axes.into()));
    }
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}

pub(crate) fn tuned(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = Tuning::challenge();
    change(&mut tuning);
    tuning
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) world: World,
    pub(crate) dt: f32,
    /// From the scene's coordinates to the world's.
    pub(crate) axes: Vec2,
}

impl Scene {
    pub(crate) fn new(axes: Vec2) -> Self {
        Self { world: World::with_settings(Settings::new().y_up(axes.y < 0.0)).unwrap(), dt: DT, axes }
    }

    pub(crate) fn unit(&self) -> f32 {
        self.axes.x.abs()
    }

    pub(crate) fn at(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) * self.axes
    }

    pub(crate) fn rect(&self, x: f32, y: f32, width: f32, height: f32) -> Aabb {
        let (a, b) = (self.at(x, y), self.at(x + width, y + height));
        Aabb::new(a.min(b), a.max(b))
    }

    pub(crate) fn solid(&mut self, x: f32, y: f32, width: f32, height: f32) -> ColliderId {
        self.world.insert(Collider::from_aabb(self.rect(x, y, width, height))).unwrap()
    }

    pub(crate) fn one_way(&mut self, x: f32, y: f32, width: f32) -> ColliderId {
        self.world.insert(Collider::from_aabb(self.rect(x, y, width, 4.0)).one_way(true)).unwrap()
    }

    pub(crate) fn polygon(&mut self, points: &[[f32; 2]]) {
        let points: Vec<Vec2> = points.iter().map(|&[x, y]| self.at(x, y)).collect();
        self.world.insert(Collider::polygon(points)).unwrap();
    }

    /// A wide floor whose top is at y = 0.
    pub(crate) fn floor(&mut self) -> ColliderId {
        self.solid(-2000.0, 0.0, 4000.0, 40.0)
    }

    /// A 34 x 52 body, by the middle of its feet.
    fn body(&mut self, x: f32, feet: f32) -> ColliderId {
        self.solid(x - 17.0, feet - 52.0, 34.0, 52.0)
    }

    pub(crate) fn hero(&mut self, x: f32, feet: f32, tuning: Tuning) -> Platformer {
        Platformer::new(self.body(x, feet), tuning.scaled(self.unit()))
    }

    pub(crate) fn faller(&mut self, x: f32, feet: f32) -> FallingBody {
        FallingBody::new(self.body(x, feet), Tuning::challenge().scaled(self.unit()))
    }

    /// The middle of a 34 x 52 body's feet.
    pub(crate) fn feet(&self, body: ColliderId) -> Vec2 {
        self.world.position(body).unwrap() / self.axes + Vec2::new(0.0, 26.0)
    }

    pub(crate) fn tick(&mut self, hero: &mut Platformer, input: Input) -> Frame {
        hero.update(&mut self.world, input.run(input.run * self.axes.x.signum()), self.dt).unwrap()
    }

    pub(crate) fn ticks(&mut self, hero: &mut Platformer, input: Input, count: usize) -> Vec<Frame> {
        (0..count).map(|_| self.tick(hero, input)).collect()
    }

    /// Ticks until `done`, and returns how many that took.
    #[track_caller]
    pub(crate) fn until(&mut self, hero: &mut Platformer, input: Input, done: impl Fn(&Frame) -> bool) -> usize {
        (1..=5000).find(|_| done(&self.tick(hero, input))).expect("it never happened")
    }

    pub(crate) fn fall(&mut self, body: &mut FallingBody) -> Frame {
        body.update(&mut self.world, self.dt).unwrap()
    }

    /// Jumps, with the button down for `held` ticks, and returns the height gained at the top.
    pub(crate) fn jump(&mut self, hero: &mut Platformer, held: usize) -> f32 {
        let start = self.feet(hero.body).y;
        let mut height = 0.0_f32;
        for tick in 0..5000 {
            let frame = self.tick(hero, IDLE.jump_pressed(tick == 0).jump_held(tick < held));
            height = height.max(start - self.feet(hero.body).y);
            if frame.grounded {
                break;
            }
        }
        height
    }
}
