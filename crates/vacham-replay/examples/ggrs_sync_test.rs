//! Two players under GGRS's sync test, which rolls back 8 ticks on every frame and compares the replay's checksums.
//!
//! ```sh
//! cargo run -p vacham-replay --example ggrs_sync_test
//! ```

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};

use ggrs::{Config, GgrsRequest, InputStatus, PredictRepeatLast, SessionBuilder};
use vacham::{
    Collider, ColliderId, Events, Input, Layers, Path, PathFollower, Platformer, Tile, Tilemap, Tuning, World,
};

const FRAMES: i32 = 1800;
const ROLLBACK: usize = 8;
const DT: f32 = 1.0 / 60.0;

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const JUMP: u8 = 4;
const FIRE: u8 = 8;

const WALL: Layers = Layers::bit(0);
const HERO: Layers = Layers::bit(1);
const SHOT: Layers = Layers::bit(2);

struct Duel;

impl Config for Duel {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = ();
}

/// All that a rollback restores. Ids stay valid in a world's clones, so the game keeps them as they are.
#[derive(Clone)]
struct Game {
    world: World,
    players: [Player; 2],
    lift: (ColliderId, PathFollower),
    /// Each with its displacement in a tick.
    shots: Vec<(ColliderId, f32)>,
}

#[derive(Clone)]
struct Player {
    controller: Platformer,
    held: u8,
    wounds: u32,
}

impl Game {
    fn new() -> Result<Self, vacham::Error> {
        let mut map = Tilemap::new(24, 14, [32.0, 32.0])?;
        for (column, row) in (0..24).flat_map(|column| (0..14).map(move |row| (column, row))) {
            let tile = match (column, row) {
                (0 | 23, _) | (_, 0 | 13) | (20.., 12) => Tile::SOLID,
                (19, 12) => Tile::slope(0.0, 1.0),
                (3..8, 10) => Tile::ONE_WAY,
                _ => Tile::EMPTY,
            };
            map.set(column, row, tile)?;
        }
        let mut world = World::new();
        world.insert(Collider::tiles(map).layer(WALL))?;
        let lift = world.insert(Collider::rect([96.0, 12.0]).at([380.0, 400.0]).layer(WALL).one_way(true))?;
        let lift = (lift, PathFollower::new(Path::new([[380.0, 400.0], [480.0, 250.0]], 70.0).pause(0.5))?);
        let mut join = |x: f32| {
            let body = world.insert(Collider::rect([24.0, 40.0]).at([x, 300.0]).layer(HERO).mask(WALL | SHOT))?;
            Ok(Player { controller: Platformer::new(body, Tuning::kid()), held: 0, wounds: 0 })
        };
        let players = [join(200.0)?, join(560.0)?];
        Ok(Self { world, players, lift, shots: Vec::new() })
    }

    /// `events` is only a buffer, so it is not part of the state.
    fn tick(&mut self, inputs: &[(u8, InputStatus)], events: &mut Events) -> Result<(), vacham::Error> {
        let Self { world, players, lift: (lift, follower), shots } = self;
        follower.update(world, *lift, DT)?;
        for (player, &(held, _)) in players.iter_mut().zip(inputs) {
            let pressed = held & !std::mem::replace(&mut player.held, held);
            let run = f32::from(held & RIGHT != 0) - f32::from(held & LEFT != 0);
            let input = Input::new().run(run).jump_pressed(pressed & JUMP != 0).jump_held(held & JUMP != 0);
            let middle = player.controller.update(world, input, DT)?.bounds.center();
            if pressed & FIRE != 0 && run != 0.0 {
                let shot = Collider::circle(2.0).at([middle.x + 16.0 * run, middle.y]).layer(SHOT).mask(WALL | HERO);
                shots.push((world.insert(shot.trigger(true).swept(true))?, 45.0 * run));
            }
        }
        shots.iter().try_for_each(|&(shot, speed)| world.translate(shot, [speed, 0.0]))?;
        world.step(events);
        for event in events.entered() {
            let Some(place) = shots.iter().position(|&(shot, _)| shot == event.this) else { continue };
            world.remove(shots.remove(place).0)?;
            players.iter_mut().filter(|player| player.controller.body == event.other).for_each(|hit| hit.wounds += 1);
        }
        Ok(())
    }

    /// The world's checksum, and what the game keeps beside it. Between machines, use a hash with a fixed definition.
    fn checksum(&self) -> u128 {
        let mut own = DefaultHasher::new();
        for Player { controller, wounds, .. } in &self.players {
            (controller.velocity.to_array().map(f32::to_bits), wounds).hash(&mut own);
        }
        u128::from(self.world.checksum()) << 64 | u128::from(own.finish())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let builder = SessionBuilder::<Duel>::new().with_num_players(2)?.with_max_prediction_window(ROLLBACK + 1);
    let mut session = builder.with_check_distance(ROLLBACK).start_synctest_session()?;
    let (mut game, mut events, mut rng) = (Game::new()?, Events::new(), fastrand::Rng::with_seed(1));
    let (mut buttons, mut ticks) = ([0; 2], 0);
    for _ in 0..FRAMES {
        for (handle, held) in buttons.iter_mut().enumerate() {
            *held = if rng.u8(..8) == 0 { rng.u8(..16) } else { *held };
            session.add_local_input(handle, *held)?;
        }
        // A replay that ends on another checksum is an error here.
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.clone()), Some(game.checksum()))
                }
                GgrsRequest::LoadGameState { cell, .. } => game = cell.load().ok_or("that frame was not saved")?,
                GgrsRequest::AdvanceFrame { inputs } => {
                    game.tick(&inputs, &mut events)?;
                    ticks += 1;
                }
            }
        }
    }
    let [first, second] = game.players.map(|player| player.wounds);
    println!("{FRAMES} frames, {ticks} ticks with the replays, {first} and {second} wounds, and no desync");
    Ok(())
}
