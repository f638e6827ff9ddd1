// Writes wasm as ASCII text that gzips a third smaller than the wasm itself does, and half as large as base64.
//
// gzip finds far more repeats among opcodes alone, and among operands of one kind alone, than in their mixture. So the text is
// eight streams of numbers. unpacker.rs reads it.
//
//   headers    Where the other streams start. The table of opcodes, commonest first, each as its kind of operand and its bytes.
//              Then each block's address and verbatim bytes. Every list starts with its length.
//   opcodes    Each instruction's index in the table, block after block.
//   operands   A stream for each kind. A local is written as its place in a list that has the latest used first, and an
//              offset in memory as its distance from the last one, if that is at most NEAR words.
//
// That text's long repeats are then cut out. What is left starts with how many cuts there are and where two of its parts start.
// Then come the lengths of what is kept and what is cut, in turn; each cut's distance, as three numbers; and what is kept.

import assert from 'node:assert/strict';
import { blocksOf, Operand } from './blocks.js';
import { alikeTogether } from './order.js';
import { findRepeats } from './repeats.js';

/** @import { Block, Instruction } from './blocks.js' */

const OPCODES = 1, STREAMS = 8, MOST_OPCODES = 2 ** 13, LONGEST_OPCODE = 16, NEAR = 4, COMMON = 100;
const END_OF_BLOCK = Buffer.alloc(0);

/** None means anything in a string, and without `!` they open no HTML comment. The first 80 end a number, and the rest lead one. */
const DIGITS = Array.from({ length: 92 }, (_, i) => String.fromCharCode(35 + i)).filter((digit) => digit !== '\\');
const LAST_DIGITS = 80, LEADING_DIGITS = DIGITS.length - LAST_DIGITS;

function digitsOf(/** @type {number} */ value) {
  let digits = DIGITS[value % LAST_DIGITS];
  for (let rest = Math.floor(value / LAST_DIGITS); rest-- > 0; rest = Math.floor(rest / LEADING_DIGITS)) {
    digits = DIGITS[LAST_DIGITS + (rest % LEADING_DIGITS)] + digits;
  }
  return digits;
}

const textOf = (/** @type {number[]} */ values) => values.map(digitsOf).join('');

/** Gives each LEB128 a number of its own, whether or not it is signed or padded. */
const numberOf = (/** @type {Buffer} */ bytes) => bytes.reduceRight((higher, byte) => 128 * (higher + 1) + (byte & 127), -1);

/** Joins each instruction that has no operand to the next, where that pair is COMMON. Fewer opcodes are quicker to unpack. */
function joinCommonPairs(/** @type {Block[]} */ blocks) {
  /** @type {(first: Instruction, next?: Instruction) => string} */
  const keyOf = (first, next) => (next && first.kind === Operand.none ? `${first.opcode.join()} ${next.opcode.join()}` : '');
  const counts = /** @type {Map<string, number>} */ (new Map());
  for (const key of blocks.flatMap(({ instructions }) => instructions.map((it, at) => keyOf(it, instructions[at + 1])))) {
    if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return blocks.map((block) => {
    const { instructions } = block, joined = [];
    for (let at = 0; at < instructions.length; at++) {
      const first = instructions[at], next = instructions[at + 1];
      const isCommon = (counts.get(keyOf(first, next)) ?? 0) >= COMMON;
      joined.push(isCommon ? { ...next, opcode: Buffer.concat([first.opcode, instructions[++at].opcode]) } : first);
    }
    return { ...block, instructions: joined };
  });
}

function withoutRepeats(/** @type {string} */ text) {
  const { literals, steps } = findRepeats(text);
  const lengths = textOf(steps.flatMap(({ run, length }) => [run, length]));
  const threeNumbers = (/** @type {number} */ value) => [value / LAST_DIGITS ** 2, (value / LAST_DIGITS) % LAST_DIGITS, value % LAST_DIGITS].map(Math.floor);
  const distances = textOf(steps.flatMap(({ distance }) => threeNumbers(distance)));
  return textOf([steps.length, distances.length + literals.length, literals.length]) + lengths + distances + literals;
}

export function pack(/** @type {Buffer} */ wasm) {
  /** @typedef {{ entry: number[], uses: number, index: number }} Opcode */
  const table = /** @type {Map<string, Opcode>} */ (new Map()), opcodes = /** @type {Opcode[]} */ ([]);
  const streams = Array.from({ length: STREAMS }, () => /** @type {number[]} */ ([]));
  /** @type {(bytes: Buffer, kind: number) => void} */
  const addOpcode = (bytes, kind) => {
    const key = kind + bytes.toString('latin1'), opcode = table.get(key) ?? { entry: [kind, bytes.length, ...bytes], uses: 0, index: 0 };
    if (opcode.uses++ === 0) table.set(key, opcode);
    opcodes.push(opcode);
  };

  const blocks = joinCommonPairs(joinCommonPairs(alikeTogether(blocksOf(wasm))));
  const headers = blocks.flatMap(({ start, verbatim, instructions }, index) => {
    const locals = Uint8Array.from({ length: 128 }, (_, i) => i);
    let lastOffset = 0;
    for (let { opcode, kind, operand } of instructions) {
      let value = numberOf(operand);
      if (kind === Operand.localToGet || kind === Operand.localToSet) {
        value = locals.indexOf(value);
        locals.copyWithin(1, 0, value)[0] = operand[0];
        if (value === 0) kind = Operand.latestLocal;
        else if (value === 1 && kind === Operand.localToGet) kind = Operand.localBefore;
      } else if (kind === Operand.offset) {
        const words = (value - lastOffset) / 4, isNear = value > 0 && Number.isInteger(words) && Math.abs(words) <= NEAR;
        lastOffset = value;
        value = isNear ? words + NEAR : value + 2 * NEAR + 1;
      }
      for (; opcode.length > LONGEST_OPCODE; opcode = opcode.subarray(LONGEST_OPCODE)) addOpcode(opcode.subarray(0, LONGEST_OPCODE), Operand.none);
      addOpcode(opcode, kind);
      if (kind >= Operand.localToGet && kind < STREAMS) streams[kind].push(value);
    }
    addOpcode(END_OF_BLOCK, Operand.none);
    const followsOn = start === blocks[index - 1]?.end;
    return [followsOn ? 0 : start + 1, verbatim.length, ...verbatim];
  });

  assert.ok(table.size <= MOST_OPCODES, `the wasm has ${table.size} different opcodes`);
  const commonestFirst = [...table.values()].sort((a, b) => b.uses - a.uses);
  for (const [index, opcode] of commonestFirst.entries()) opcode.index = index;
  streams[OPCODES] = opcodes.map(({ index }) => index);
  const rest = streams.slice(OPCODES).map(textOf), fromEnd = rest.map((_, i) => rest.slice(i).join('').length);
  const first = textOf([...fromEnd, table.size, ...commonestFirst.flatMap(({ entry }) => entry), blocks.length, ...headers]);
  const streamsText = first + rest.join('');
  return { text: withoutRepeats(streamsText), streamsLength: streamsText.length, size: wasm.length };
}
