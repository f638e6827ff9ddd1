//! A small platformer. Arrows run, Space jumps, Down drops through a ledge, and Tab toggles the outlines.

use bevy::color::palettes::tailwind::{AMBER_300, EMERALD_700, RED_500, SKY_400, SLATE_400, VIOLET_400};
use bevy::prelude::*;
use bevy_vacham::prelude::*;

const GROUND: Layers = Layers::bit(0);
const HERO: Layers = Layers::bit(1);
const THING: Layers = Layers::bit(2);
const START: Vec2 = Vec2::new(-520.0, -170.0);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, VachamPlugin::default(), VachamDebugPlugin::default()))
        .add_systems(Startup, (spawn_level, spawn_hero))
        .add_systems(RunFixedMainLoop, read_keys.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(FixedUpdate, (turn_enemies, catch_falls).in_set(CollisionSystems::Move))
        .add_systems(Update, (blink, toggle_outlines))
        .run()
}

/// A sprite and a collider of one size.
fn block(x: f32, y: f32, size: Vec2, color: Srgba, describe: impl FnOnce(Collider) -> Collider) -> impl Bundle {
    (Transform::from_xyz(x, y, 0.0), Sprite::from_color(color, size), describe(Collider::rect(size)))
}

fn spawn_level(mut commands: Commands) {
    commands.spawn(Camera2d);
    for (x, y, width, height) in
        [(-260.0, -280.0, 760.0, 160.0), (40.0, -160.0, 160.0, 80.0), (540.0, -240.0, 200.0, 240.0)]
    {
        commands.spawn(block(x, y, vec2(width, height), EMERALD_700, |solid| solid));
    }
    // Unlike a box, a polygon turns with its entity. This slab is half sunk in the ground, as a ramp.
    let slab = vec2(160.0, 80.0).length() * vec2(1.0, 0.4);
    commands.spawn((
        Transform::from_xyz(-104.0, -192.0, 0.0).with_rotation(Quat::from_rotation_z(ops::atan(0.5))),
        Sprite::from_color(EMERALD_700, slab),
        Collider::polygon(
            [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)].map(|corner| corner * slab),
        ),
    ));

    for (x, y) in [(-400.0, -110.0), (-260.0, -20.0)] {
        commands.spawn(block(x, y, vec2(140.0, 12.0), SLATE_400, |ledge| ledge.one_way(true)));
    }
    commands.spawn((
        block(180.0, -130.0, vec2(110.0, 20.0), VIOLET_400, |solid| solid),
        MovingPlatform::new(Path::new([[180.0, -130.0], [380.0, -130.0]], 90.0).pause(0.6)),
        TransformInterpolation::default(),
    ));

    for (x, y) in [(-400.0, -70.0), (-260.0, 20.0), (-120.0, -120.0), (280.0, -80.0), (540.0, -80.0)] {
        let coin = block(x, y, Vec2::splat(18.0), AMBER_300, |coin| coin.trigger(true).layer(THING).mask(HERO));
        commands.spawn(coin).observe(|enter: On<CollisionEnter>, mut commands: Commands| {
            info!("coin");
            commands.entity(enter.entity).despawn();
        });
    }
    for (x, y, left, right) in [(-260.0, -184.0, -380.0, -200.0), (40.0, -104.0, -40.0, 120.0)] {
        let enemy = block(x, y, Vec2::splat(32.0), RED_500, |enemy| enemy.trigger(true).layer(THING).mask(GROUND));
        let walker = FallingBody::new(Tuning::kid()).between(left, right).velocity([60.0, 0.0]);
        commands.spawn((enemy, walker, Target::new(), TransformInterpolation::default())).observe(
            |stomp: On<Stomped>, mut commands: Commands| {
                info!("stomp");
                commands.entity(stomp.entity).despawn();
            },
        );
    }
}

fn spawn_hero(mut commands: Commands) {
    commands
        .spawn((
            block(START.x, START.y, vec2(34.0, 52.0), SKY_400, |hero| hero.layer(HERO)),
            Platformer::new(Tuning::kid()).between(-640.0, 640.0),
            Health::new(3),
            TransformInterpolation::default(),
        ))
        .observe(|hurt: On<Hurt>| info!("hurt: {:?}", hurt.damage));
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut hero: Single<&mut Platformer>) {
    let held = |key| f32::from(keys.pressed(key));
    let input = Input::new()
        .run(held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft))
        .jump_pressed(keys.just_pressed(KeyCode::Space))
        .jump_held(keys.pressed(KeyCode::Space))
        .drop_through(keys.just_pressed(KeyCode::ArrowDown));
    hero.latch(input);
}

fn turn_enemies(mut enemies: Query<&mut FallingBody>) {
    for mut enemy in &mut enemies {
        if enemy.frame().is_some_and(|frame| frame.blocked) {
            enemy.velocity.x *= -1.0;
        }
    }
}

fn catch_falls(mut mover: Mover, hero: Single<(Entity, &Transform, &mut Platformer, &mut Health)>) {
    let (entity, transform, mut platformer, mut health) = hero.into_inner();
    if transform.translation.y < -500.0 || health.is_dead() {
        info!("back to the start");
        mover.teleport(entity, START);
        platformer.reset();
        *health = Health::new(3);
    }
}

fn blink(hero: Single<(&Health, &mut Sprite)>) {
    let (health, mut sprite) = hero.into_inner();
    sprite.color.set_alpha(if health.safe_time_left() % 0.2 > 0.1 { 0.3 } else { 1.0 });
}

fn toggle_outlines(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<ColliderGizmos>().0.enabled ^= keys.just_pressed(KeyCode::Tab);
}
