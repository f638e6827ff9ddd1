// 2D collision and movement for action games. Importing this starts the wasm, so there is nothing to initialise.

import { api, core } from './core.js';

export { World } from './world/world.js';
export { Collider, Placement } from './world/collider.js';
export { type Pose, Shape } from './shape.js';
export { Tile, Tilemap, type TilemapMovement, type TilemapOptions } from './tilemap.js';
export { PathFollower, type PathOptions } from './path-follower.js';
export { type AgentArrays, Crowd } from './crowd.js';
export { type ErrorCode, VachamError } from './error.js';

export { Platformer } from './character/platformer.js';
export { FallingBody } from './character/falling-body.js';
export { Runner } from './character/runner.js';
export { TopDown } from './character/top-down.js';
export { Motor } from './character/motor.js';
export { RunnerTuning, TopDownTuning, Tuning } from './character/tuning.js';
export { Health } from './character/health.js';
export { FixedStep } from './character/fixed-step.js';
export { PixelSnap } from './character/pixel-snap.js';

export type { Numbers, Points } from './buffer.js';
export type { InputLatch } from './character/controller.js';
export type { Frame, Target, Verdict } from './character/frame.js';
export type { Area, Box } from './fields.js';
export type {
  BoundsOptions, BoxOptions, CircleOptions, ColliderOptions, Definition, PolygonOptions, ShapeOptions, TilesOptions,
} from './world/definition.js';
export type { Canvas2D } from './world/draw.js';
export type { CollisionEvent } from './world/events.js';
export type {
  Aabb, Agent, Carried, Cell, Collected, Contact, CrowdIndex, Damage, EventDetails, Facing, Filter, Freed, Geometry, Hit, Impact, Input,
  Integrator, Limits, MotorSteps, Movement, MoveOptions, MoveState, Near, Neighbor, Outline, OutlineShape, OutlineStyle, RunnerFrame,
  RunnerInput, Separation, Settings, ShapeInfo, ShapeType, Surface, TileFill, TopDownFrame, TopDownInput, Vec2,
} from './generated/abi.js';

/** The library's release. Peers that compare checksums need the same one. */
export const version: string = core.text(api.vacham_version());

/** The size of the library's wasm memory, in bytes. It starts at 8 MiB and never shrinks, but what is freed is used again. */
export function memorySize(): number {
  return api.memory.buffer.byteLength;
}
