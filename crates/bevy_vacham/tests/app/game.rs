//! A headless app that keeps every message, with time under the test's control.

use std::sync::{Mutex, Once};
use std::time::Duration;

pub(crate) use bevy_app::prelude::*;
pub(crate) use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
pub(crate) use bevy_math::{Quat, Vec2, Vec3, vec2};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
pub(crate) use bevy_transform::prelude::*;
pub(crate) use bevy_vacham::prelude::*;

/// Bevy's default of 64 ticks a second.
pub(crate) const TICK: Duration = Duration::from_micros(15_625);

pub(crate) struct Game {
    pub(crate) app: App,
}

#[derive(Resource)]
struct Kept<T: Message>(Vec<T>);

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(VachamPlugin::default())
    }

    pub(crate) fn with<M>(plugins: impl bevy_app::Plugins<M>) -> Self {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| {
            log::set_logger(&Errors).unwrap();
            log::set_max_level(log::LevelFilter::Warn);
        });
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin)).add_plugins(plugins);
        assert_eq!(app.world().resource::<Time<Fixed>>().timestep(), TICK);
        let mut game = Self { app };
        game.keep::<CollisionEnter>().keep::<CollisionExit>().keep::<Jumped>().keep::<Landed>();
        game.keep::<Dashed>().keep::<Stomped>().keep::<Hurt>().keep::<Crushed>();
        // Bevy's first frame takes no time.
        game.frame(0.0);
        game
    }

    pub(crate) fn keep<T: Message + Copy>(&mut self) -> &mut Self {
        self.app.insert_resource(Kept::<T>(Vec::new()));
        self.app.add_systems(Last, |mut messages: MessageReader<T>, mut kept: ResMut<Kept<T>>| {
            kept.0.extend(messages.read());
        });
        self
    }

    /// One frame that lasts so many ticks.
    pub(crate) fn frame(&mut self, ticks: f64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK.mul_f64(ticks))).update();
    }

    pub(crate) fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame(1.0));
    }

    pub(crate) fn tick(&mut self) {
        self.frame(1.0);
    }

    pub(crate) fn spawn(&mut self, [x, y]: [f32; 2], bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn((Transform::from_xyz(x, y, 0.0), bundle)).id()
    }

    /// A wide solid whose top is at y = 0.
    pub(crate) fn spawn_floor(&mut self) -> Entity {
        self.spawn([0.0, -10.0], Collider::rect([2000.0, 20.0]))
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub(crate) fn edit<C: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.truncate()
    }

    pub(crate) fn put(&mut self, entity: Entity, [x, y]: [f32; 2]) {
        self.edit::<Transform>(entity).translation = Vec3::new(x, y, 0.0);
    }

    pub(crate) fn world(&self) -> &CollisionWorld {
        self.app.world().resource()
    }

    pub(crate) fn center(&self, entity: Entity) -> Vec2 {
        self.world().bounds(entity).unwrap().center()
    }

    pub(crate) fn at(&self, point: [f32; 2]) -> Vec<Entity> {
        self.world().overlap_point(point, SpatialFilter::all())
    }

    pub(crate) fn run<T: 'static, M>(&mut self, system: impl IntoSystem<(), T, M>) -> T {
        self.app.world_mut().run_system_once(system).unwrap()
    }

    /// Adds a system to every tick, where a game would move things.
    pub(crate) fn each_tick<M>(&mut self, system: impl IntoSystem<(), (), M>) {
        self.app.add_systems(FixedUpdate, system.in_set(CollisionSystems::Move));
    }

    /// The messages since the last call.
    pub(crate) fn take<T: Message>(&mut self) -> Vec<T> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Kept<T>>().0)
    }

    pub(crate) fn enters(&mut self) -> Vec<(Entity, Entity)> {
        self.take::<CollisionEnter>().iter().map(|enter| (enter.entity, enter.other)).collect()
    }

    pub(crate) fn exits(&mut self) -> Vec<(Entity, Entity)> {
        self.take::<CollisionExit>().iter().map(|exit| (exit.entity, exit.other)).collect()
    }
}

pub(crate) fn square(side: f32) -> Collider {
    Collider::rect([side, side])
}

#[track_caller]
pub(crate) fn assert_near(actual: Vec2, expected: [f32; 2]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} is not {expected:?}");
}

static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The logged errors and warnings that have `word` in them. Tests share one log, so each uses a word of its own.
pub(crate) fn errors_about(word: &str) -> Vec<String> {
    ERRORS.lock().unwrap().iter().filter(|error| error.contains(word)).cloned().collect()
}

#[track_caller]
pub(crate) fn assert_one_error(entity: Entity, name: &str, cause: &str) {
    let errors = errors_about(name);
    let names_both = |error: &String| error.contains(&entity.to_string()) && error.contains(cause);
    assert!(matches!(&errors[..], [error] if names_both(error)), "{errors:?}");
}

struct Errors;

impl log::Log for Errors {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        ERRORS.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}
