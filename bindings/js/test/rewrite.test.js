import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rewrite } from '../build/rewrite.js';

const I32 = 0x7f, F32 = 0x7d, F64 = 0x7c, GET = 0x20, TEE = 0x22, SELECT = 0x1b, VECTOR = 0xfd;
const COMPARISONS = [[F32, 0x5d], [F32, 0x5e], [F64, 0x63], [F64, 0x64]];
const VALUES = [0, -0, 1, -1, 2.5, Infinity, -Infinity, NaN];

/** A module that exports `f`, from two numbers to one with an integer to spare, and a memory `m`. @type {(type: number, code: number[]) => Buffer} */
function moduleOf(type, code) {
  const sized = (/** @type {number[]} */ bytes) => [bytes.length, ...bytes];
  return Buffer.from([
    0, 97, 115, 109, 1, 0, 0, 0,
    1, ...sized([1, 0x60, 2, type, type, 1, type]),
    3, ...sized([1, 0]),
    5, ...sized([1, 0, 1]),
    7, ...sized([2, 1, 102, 0, 0, 1, 109, 2, 0]),
    10, ...sized([1, ...sized([1, 1, I32, ...code, 0x0b])]),
  ]);
}

const exportsOf = (/** @type {Buffer} */ wasm) => new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(wasm))).exports;
const functionOf = (/** @type {Buffer} */ wasm) => /** @type {Function} */ (exportsOf(wasm).f);

test('a rewritten select gives what it gave before, whichever locals it names', () => {
  const operands = [[GET, 0], [GET, 1], [GET, 1, TEE, 0], [GET, 0, TEE, 1]], gets = operands.slice(0, 2);
  const starts = [operands, operands, gets, gets].reduce((all, choices) => all.flatMap((code) => choices.map((next) => [...code, ...next])), [[]]);
  let changed = 0;
  for (const [type, compare] of COMPARISONS) {
    const nested = [GET, 1, GET, 0, TEE, 0, GET, 1, GET, 0, GET, 1, compare, SELECT, TEE, 0, GET, 1, GET, 0];
    for (const start of [...starts, nested].flatMap((code) => [[...code, compare], [...code, compare, TEE, 2]])) {
      const wasm = moduleOf(type, [...start, SELECT]), [before, after] = [wasm, rewrite(wasm)].map(functionOf);
      if (rewrite(wasm).includes(VECTOR)) changed++;
      for (const a of VALUES) for (const b of VALUES) assert.equal(after(a, b), before(a, b), `${start} of ${a} and ${b}`);
    }
  }
  assert.ok(changed >= 8, `only ${changed} were rewritten`);
});

test('a trap still traps, and only where it did', () => {
  // If a < b, it works out their sum and traps.
  const wasm = moduleOf(F64, [GET, 0, GET, 1, 0x63, 0x04, 0x40, GET, 0, GET, 1, 0xa0, 0x00, 0x0b, GET, 1]), after = functionOf(rewrite(wasm));
  assert.ok(rewrite(wasm).length < wasm.length);
  assert.equal(after(2, 1), 1);
  assert.throws(() => after(1, 2), WebAssembly.RuntimeError);
});

test('a short copy leaves the memory as it did before, though its two places overlap', () => {
  for (const length of [64, 65, 88, 96]) {
    const wasm = moduleOf(I32, [GET, 0, 0x41, 3, 0x6a, GET, 1, 0x41, length | 128, 0, 0xfc, 10, 0, 0, GET, 0]);
    assert.ok(rewrite(wasm).includes(VECTOR));
    for (const [to, from] of [[0, 130], [0, 10], [10, 0]]) {
      const [before, after] = [wasm, rewrite(wasm)].map(exportsOf).map(({ f, m }) => {
        const bytes = new Uint8Array(/** @type {WebAssembly.Memory} */ (m).buffer, 0, 256);
        bytes.set([...bytes.keys()]);
        /** @type {Function} */ (f)(to, from);
        return bytes;
      });
      assert.deepEqual(after, before);
    }
  }
});
