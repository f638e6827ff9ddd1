// The library's instance, which starts as this module is imported, and the memory that calls share.

import { Buffer } from './buffer.js';
import { LARGEST_STRUCT, type Vec2 } from './generated/abi.js';
import { wasm } from './generated/core.js';
import { Instance } from './instance.js';

/** Engines take what an object inherits for a constant, so until the memory grows, a read through this is a single load. */
export const core: Instance = Object.create(new Instance(wasm));
export const api = core.exports;

/** Where a call puts its result. */
export const OUT = core.out;
/** Room for a call's struct arguments. */
export const FIRST = core.allocate(LARGEST_STRUCT), SECOND = core.allocate(LARGEST_STRUCT);
/** Room for a call's array arguments. */
export const inputs = Array.from({ length: 5 }, () => new Buffer(core));
/** Room for the list that a call gives. */
export const output = new Buffer(core);

/** A frozen vector, so that `hero.position.x = 1` fails instead of doing nothing. */
export function vectorAt(p: number): Vec2 {
  return Object.freeze({ x: core.f32[p >> 2], y: core.f32[(p >> 2) + 1] });
}

/** Checks a call whose result is a vector, and returns that. */
export function vectorOf(status: number): Vec2 {
  core.check(status);
  return vectorAt(OUT);
}
