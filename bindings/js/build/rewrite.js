// Mends three habits of the compiler's wasm, none of which changes a result.
//
//   - A panic prints nothing in wasm and ends in a trap, so the code that prepares its message is dropped.
//   - Wasm has no scalar form of `a < b ? a : b`, and V8 makes a branch of it, which on coordinates cannot be predicted. The
//     vector instructions pmin and pmax give the same bits with none.
//   - V8 calls out of wasm for each memory.copy, so a short one becomes loads and stores.

import { codeSectionOf } from './blocks.js';

const UNREACHABLE = 0x00, SELECT = 0x1b, GET = 0x20, SET = 0x21, TEE = 0x22, I32 = 0x41, I32_ADD = 0x6a, VECTOR = 0xfd;
const COPY = Buffer.from([0xfc, 10, 0, 0]), LOAD = [VECTOR, 0, 0], STORE = [VECTOR, 11, 0], LONGEST_COPY = 96;
const F32 = { splat: [VECTOR, 19], first: [VECTOR, 31, 0], pmin: [VECTOR, 0xea, 1], pmax: [VECTOR, 0xeb, 1] };
const F64 = { splat: [VECTOR, 20], first: [VECTOR, 33, 0], pmin: [VECTOR, 0xf6, 1], pmax: [VECTOR, 0xf7, 1] };
/** The strict comparisons of floats, by opcode. */
const COMPARISONS = new Map([
  [0x5d, { type: F32, isLess: true }], [0x5e, { type: F32, isLess: false }],
  [0x63, { type: F64, isLess: true }], [0x64, { type: F64, isLess: false }],
]);

const isIn = (/** @type {number} */ value, /** @type {number[][]} */ ...ranges) => ranges.some(([least, most]) => value >= least && value <= most);
/** Blocks, branches and returns, but not calls. */
const isControl = (/** @type {Buffer} */ [opcode]) => opcode <= 0x0f;
const isConstant = (/** @type {Buffer} */ [opcode]) => isIn(opcode, [0x41, 0x44]);
const isPush = (/** @type {Buffer} */ instruction) => instruction[0] === GET || isConstant(instruction);
const isArithmetic = (/** @type {Buffer} */ [, low, high]) => low === 13 || (high === 1 && isIn(low, [0xe4, 0xeb], [0xf0, 0xf7]));
const withOpcode = (/** @type {number} */ opcode, /** @type {Buffer} */ instruction) => Buffer.from([opcode, ...instruction.subarray(1)]);

/** How many values a plain instruction takes to give one, or undefined for any other. */
function inputsOf(/** @type {Buffer} */ instruction) {
  const [opcode, next] = instruction;
  if (isPush(instruction)) return 0;
  if (opcode === SELECT) return 3;
  // Of vectors: a constant; splats and the reading of a lane; shuffles, and the arithmetic of floats.
  if (opcode === VECTOR) return next === 12 ? 0 : isIn(next, [15, 20], [31, 31], [33, 33]) ? 1 : isArithmetic(instruction) ? 2 : undefined;
  const isUnary = isIn(opcode, [0x45, 0x45], [0x50, 0x50], [0x67, 0x69], [0x79, 0x7b], [0x8b, 0x91], [0x99, 0x9f], [0xa7, 0xc4]);
  if (opcode === TEE || isIn(opcode, [0x28, 0x35]) || isUnary) return 1;
  return isIn(opcode, [0x46, 0xa6]) ? 2 : undefined;
}

/** Where the plain expression that ends at `last` starts, or -1. @type {(code: Buffer[], last: number) => number} */
function startOf(code, last) {
  for (let at = last, wanted = 1; at >= 0; at--) {
    // A store to a local takes a value and gives none, which comes to the same as taking two and giving one.
    const inputs = code[at][0] === SET && at < last ? 2 : inputsOf(code[at]);
    if (inputs === undefined) break;
    if ((wanted += inputs - 1) === 0) return at;
  }
  return -1;
}

/** The instruction that pushes again what this one left on the stack, if there is one. */
const again = (/** @type {Buffer} */ instruction) => (instruction[0] === TEE ? withOpcode(GET, instruction) : isPush(instruction) ? instruction : undefined);
/** The same instruction, but leaving nothing on the stack. */
const silent = (/** @type {Buffer} */ instruction) => (instruction[0] === TEE ? [withOpcode(SET, instruction)] : []);

/** If `code` ends with `a, b, c, d, compare`, where c and d are a and b again, adds their select as a vector's. Tells if it did. */
function selectWithNoBranch(/** @type {Buffer[]} */ code) {
  const isKept = code[code.length - 1][0] === TEE, end = code.length - Number(isKept), comparison = COMPARISONS.get(code[end - 1][0]);
  if (!comparison || !isPush(code[end - 2]) || !isPush(code[end - 3])) return false;
  const start = startOf(code, end - 4);
  if (start <= 0) return false;
  const a = again(code[start - 1]), b = again(code[end - 4]), [c, d] = code.slice(end - 3), middle = code.slice(start, end - 4);
  if (!a || !b || code.slice(start, end - 3).some((it) => isIn(it[0], [SET, TEE]) && withOpcode(GET, it).equals(a))) return false;
  const isInOrder = a.equals(c) && b.equals(d);
  if (!isInOrder && !(a.equals(d) && b.equals(c))) return false;
  const { type, isLess } = comparison, kept = isKept ? [...code.slice(end - 3, end), ...silent(code[end])] : [];
  // pmin(b, a) is `a < b ? a : b`, and pmax(b, a) is `b < a ? a : b`.
  const vector = [b, type.splat, a, type.splat, isLess === isInOrder ? type.pmin : type.pmax, type.first].map((bytes) => Buffer.from(bytes));
  code.splice(start - 1, Infinity, ...silent(code[start - 1]), ...middle, ...silent(code[end - 4]), ...kept, ...vector);
  return true;
}

/** If `code` ends with two simple addresses and a short length, adds the copy as loads and then stores. Tells if it did. */
function copyInline(/** @type {Buffer[]} */ code) {
  const last = code.length - 1, [opcode, low, high] = code[last], length = (low & 127) + 128 * (high ?? 0);
  // The length is signed, so from 64 on it has two bytes. The compiler has seen to shorter ones.
  if (opcode !== I32 || code[last].length !== 3 || !isIn(length, [64, LONGEST_COPY])) return false;
  const middle = startOf(code, last - 1), start = startOf(code, middle - 1);
  if (start < 0 || !code.slice(start).every((it) => isPush(it) || it[0] === I32_ADD)) return false;
  const to = code.slice(start, middle), from = code.slice(middle, last);
  const offsets = Array.from({ length: Math.ceil(length / 16) }, (_, index) => Math.min(16 * index, length - 16));
  const loads = offsets.flatMap((offset) => [...to, ...from, Buffer.from([...LOAD, offset])]);
  code.splice(start, Infinity, ...loads, ...offsets.toReversed().map((offset) => Buffer.from([...STORE, offset])));
  return true;
}

function rewritten(/** @type {Buffer[]} */ instructions) {
  const code = /** @type {Buffer[]} */ ([]);
  for (const instruction of instructions) {
    if (instruction[0] === UNREACHABLE) code.length = code.findLastIndex(isControl) + 1;
    const isReplaced = (instruction[0] === SELECT && selectWithNoBranch(code)) || (instruction.equals(COPY) && copyInline(code));
    if (!isReplaced) code.push(instruction);
  }
  return code;
}

/** @type {(value: number) => number[]} */
const leb128 = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >>> 7)]);
const sized = (/** @type {Buffer[]} */ parts) => {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(leb128(bytes.length)), bytes]);
};

/** @type {(wasm: Buffer) => Buffer} */
export function rewrite(wasm) {
  const { sizeAt, functions, end } = codeSectionOf(wasm);
  const bodies = functions.map(({ verbatim, instructions }) => {
    const locals = verbatim.subarray(verbatim.findIndex((byte) => byte < 128) + 1);
    return sized([locals, ...rewritten(instructions.map(({ opcode, operand }) => Buffer.concat([opcode, operand])))]);
  });
  return Buffer.concat([wasm.subarray(0, sizeAt), sized([Buffer.from(leb128(bodies.length)), ...bodies]), wasm.subarray(end)]);
}
