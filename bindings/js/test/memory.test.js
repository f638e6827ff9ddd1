import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { memorySize, World } from 'vacham';
import { yard } from './support.js';

/** An engine collects when it likes, and runs finalizers between tasks. */
async function collect() {
  /** @type {() => void} */ (globalThis.gc)();
  await setImmediate();
  await setImmediate();
}

/** Worlds that are kept to fill the free memory, in which a leak could hide. */
const ballast = [];

/** Makes worlds by the thousand, and returns how much each kind of memory grew after the first 10,000. */
async function growthOver(/** @type {number} */ worlds, /** @type {(world: World) => void} */ drop) {
  const sizes = [];
  await collect();
  for (const size = memorySize(); memorySize() === size; ) ballast.push(new World());
  for (let made = 1000; made <= worlds; made += 1000) {
    for (let i = 0; i < 1000; i++) {
      const world = new World();
      world.addCircle({ radius: 1 });
      drop(world);
    }
    await collect();
    if (made === 10_000 || made === worlds) sizes.push([memorySize(), process.memoryUsage().heapUsed]);
  }
  return { wasm: sizes[1][0] - sizes[0][0], heap: sizes[1][1] - sizes[0][1] };
}

test('growth of the memory leaves no stale view, even in the middle of a call', () => {
  const { world, floor, hero } = yard(), movement = hero.move(1, 1), before = memorySize();
  const grow = () => {
    for (const size = memorySize(); memorySize() === size; ) world.addCircle({ x: 5000, y: 3 * world.size, radius: 1 });
    return 300;
  };
  assert.equal(world.castBox({ get x() { return grow(); }, y: 0, width: 2, height: 2 }, 0, 600)?.collider, floor);
  assert.equal(world.addBox({ get x() { return grow(); }, width: 1, height: 1 }).x, 300);
  assert.ok(memorySize() > before);
  assert.deepEqual([hero.x, movement.moved.x, world.colliders().length], [101, 1, world.size]);
});

test('disposed worlds leave memory flat, and are not freed twice', async () => {
  const { wasm, heap } = await growthOver(20_000, (world) => world.dispose());
  assert.ok(wasm === 0 && heap < 1e6, `wasm grew by ${wasm} bytes, and the heap by ${heap}`);
});

test('100,000 worlds made and dropped leave memory flat', async () => {
  const { wasm, heap } = await growthOver(100_000, () => {});
  assert.ok(wasm < 1e6 && heap < 1e6, `wasm grew by ${wasm} bytes, and the heap by ${heap}`);
});
