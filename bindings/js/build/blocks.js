// Cuts a wasm module into blocks for pack.js: one for each function, one for what comes before them and one for what follows.

/**
 * @typedef {{ opcode: Buffer, kind: number, operand: Buffer }} Instruction `opcode` is all its bytes before the operand, if it has one.
 * @typedef {{ start: number, end: number, verbatim: Buffer, instructions: Instruction[] }} Block
 */

/** The kinds of operand that are packed apart from their opcodes. The last two locals that were used need no number. */
export const Operand = { none: 0, latestLocal: 1, localToGet: 2, localToSet: 3, offset: 4, constant: 5, callee: 6, label: 7, localBefore: 8 };

const PREAMBLE = 8, CODE_SECTION = 10;

class Reader {
  at = 0;

  constructor(/** @type {Buffer} */ bytes) {
    this.bytes = bytes;
  }

  /** Reads a LEB128. */
  number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) value += scale * ((byte = this.bytes[this.at++]) & 127);
    return value;
  }

  /** @type {(bytes: number, numbers?: number) => number} */
  skip(bytes, numbers = 0) {
    this.at += bytes;
    while (numbers-- > 0) this.number();
    return Operand.none;
  }

  /** Reads an instruction up to its operand, and returns the kind of that. */
  opcode() {
    const opcode = this.bytes[this.at++];
    if (opcode >= 0x28 && opcode <= 0x3e) return this.#alignment();
    switch (opcode) {
      case 0x20: return Operand.localToGet;
      case 0x21: case 0x22: return Operand.localToSet;
      case 0x0c: case 0x0d: return Operand.label;
      case 0x10: return Operand.callee;
      case 0x41: return Operand.constant;
      // block, loop, if, global.get, global.set, memory.size, memory.grow and i64.const
      case 0x02: case 0x03: case 0x04: case 0x23: case 0x24: case 0x3f: case 0x40: case 0x42: return this.skip(0, 1);
      case 0x0e: return this.skip(0, this.number() + 1); // br_table
      case 0x11: return this.skip(0, 2); // call_indirect
      case 0x43: return this.skip(4); // f32.const
      case 0x44: return this.skip(8); // f64.const
      case 0xfc: return this.skip({ 10: 2, 11: 1 }[this.number()] ?? 0); // memory.copy and memory.fill
      case 0xfd: return this.#vectorOpcode();
      default: return Operand.none;
    }
  }

  #vectorOpcode() {
    const opcode = this.number();
    if (opcode <= 11 || opcode === 92 || opcode === 93) return this.#alignment(); // loads and stores
    if (opcode <= 13) return this.skip(16); // v128.const and i8x16.shuffle
    if (opcode >= 84 && opcode <= 91) return this.skip(0, 3); // loads and stores of a lane
    return this.skip(opcode >= 21 && opcode <= 34 ? 1 : 0); // those that name a lane
  }

  #alignment() {
    this.at++;
    return Operand.offset;
  }
}

/** @type {(reader: Reader) => Block} */
function readFunction(reader) {
  const { bytes } = reader, start = reader.at, end = reader.number() + reader.at;
  reader.skip(0, 2 * reader.number()); // the locals
  const verbatim = bytes.subarray(start, reader.at), instructions = [];
  while (reader.at < end) {
    const from = reader.at;
    let kind = reader.opcode(), middle = reader.at;
    if (kind !== Operand.none) reader.number();
    const longest = kind === Operand.localToGet || kind === Operand.localToSet ? 1 : 4;
    if (reader.at - middle > longest) [kind, middle] = [Operand.none, reader.at];
    instructions.push({ opcode: bytes.subarray(from, middle), kind, operand: bytes.subarray(middle, reader.at) });
  }
  return { start, end: reader.at, verbatim, instructions };
}

/** The functions, and where the section's size is, where they start and where they end. */
export function codeSectionOf(/** @type {Buffer} */ bytes) {
  const reader = new Reader(bytes);
  reader.skip(PREAMBLE);
  while (bytes.readUInt8(reader.at++) !== CODE_SECTION) reader.skip(reader.number());
  const sizeAt = reader.at;
  reader.number();
  const length = reader.number(), start = reader.at, functions = Array.from({ length }, () => readFunction(reader));
  return { functions, sizeAt, start, end: reader.at };
}

/** @type {(bytes: Buffer) => Block[]} */
export function blocksOf(bytes) {
  const code = codeSectionOf(bytes);
  /** @type {(start: number, end: number) => Block} */
  const verbatim = (start, end) => ({ start, end, verbatim: bytes.subarray(start, end), instructions: [] });
  return [verbatim(0, code.start), ...code.functions, verbatim(code.end, bytes.length)];
}
