// One running wasm module: its functions, views of its memory, and its statuses as exceptions.

import { VachamError } from './error.js';
import { type Exports, LARGEST_STRUCT, StatusNames } from './generated/abi.js';
import { unpacker } from './generated/unpacker.js';
import { unpack } from './unpack.js';

type Packed = { text: string; streamsLength: number; size: number };

function instantiate(packed: Packed): Exports {
  if (typeof WebAssembly !== 'object') {
    throw new VachamError('unsupported', 'vacham needs WebAssembly, which is missing or turned off here');
  }
  // The unpacker is small, and uses SIMD too.
  if (!WebAssembly.validate(unpacker)) {
    throw new VachamError('unsupported', 'vacham needs WebAssembly SIMD, which this browser or runtime lacks');
  }
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(unpack(unpacker, packed))).exports as unknown as Exports;
  } catch (cause) {
    const advice = "If the page has a Content Security Policy, it must allow 'wasm-unsafe-eval'.";
    throw new VachamError('unsupported', `vacham could not start its WebAssembly: ${cause}. ${advice}`, { cause });
  }
}

export class Instance {
  readonly exports: Exports;
  /** Where a call puts its result. */
  readonly out: number;
  /** Where a call puts the length of its list. */
  readonly count: number;
  /** Room for a struct that another points to. */
  readonly nested: number;

  // Growth of the memory empties these, and `check` renews them. So never keep one across a call.
  declare u8: Uint8Array;
  declare u16: Uint16Array;
  declare u32: Uint32Array;
  declare i32: Int32Array;
  declare u64: BigUint64Array;
  declare i64: BigInt64Array;
  declare f32: Float32Array;
  declare f64: Float64Array;

  constructor(packed: Packed) {
    this.exports = instantiate(packed);
    this.renewViews();
    this.out = this.allocate(LARGEST_STRUCT);
    this.count = this.allocate(4);
    this.nested = this.allocate(LARGEST_STRUCT);
  }

  /** Must follow every call that returns a status. */
  check(status: number): void {
    if (status !== 0 || this.u8.length === 0) this.recover(status);
  }

  /** Checks a call whose result is a pointer or a count, and returns that. */
  word(status: number): number {
    this.check(status);
    return this.i32[this.out >> 2];
  }

  /** The same for a float. */
  float(status: number): number {
    this.check(status);
    return this.f32[this.out >> 2];
  }

  /** The same for a bool. */
  bool(status: number): boolean {
    this.check(status);
    return this.u8[this.out] !== 0;
  }

  allocate(size: number): number {
    const pointer = size < 2 ** 31 ? this.exports.vacham_alloc(size) : 0;
    if (pointer === 0) throw new VachamError('limitExceeded', `there is no memory left for ${size} more bytes`);
    this.check(0);
    return pointer;
  }

  /** The string that starts at `p` and ends with a zero. */
  text(p: number): string {
    return new TextDecoder().decode(this.u8.subarray(p, this.u8.indexOf(0, p)));
  }

  /** Reads a list that the library owns: a pointer at `p`, and then a count. */
  list<T>(p: number, size: number, read: (item: number) => T): T[] {
    const first = this.i32[p >> 2], count = this.i32[(p >> 2) + 1], items = [];
    for (let i = 0; i < count; i++) items.push(read(first + i * size));
    return items;
  }

  // Not `#` methods, since `core` only inherits from an instance.
  private renewViews(): void {
    const { buffer } = this.exports.memory;
    this.u8 = new Uint8Array(buffer);
    this.u16 = new Uint16Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u64 = new BigUint64Array(buffer);
    this.i64 = new BigInt64Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  private recover(status: number): void {
    const message = status === 0 ? 0 : this.exports.vacham_last_error();
    if (this.u8.length === 0) this.renewViews();
    if (status !== 0) throw refusal(status, this.text(message));
  }
}

/** Puts the C interface's message in the words of JavaScript. */
function refusal(status: number, message: string): VachamError {
  const code = StatusNames[status];
  // These quote the user's files, whose names must stay as they are.
  if (code === 'badData' || code === 'unreadable') return new VachamError(code, message);
  const text = message.replace(/`\w+`/g, (name) => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()));
  const name = /`\w+`/.exec(text)?.[0];
  if (code === 'badPointer') return new VachamError('disposed', `${name} has been disposed`);
  if (code === 'staleId') return new VachamError(code, `${name === '`id`' ? 'the collider' : name} has been removed from its world`);
  return new VachamError(code === 'ok' || code === 'bufferTooSmall' ? 'panic' : code, text);
}
