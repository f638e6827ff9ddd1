// This file is JavaScript so that the build can import it, to check what it has packed.

/**
 * Runs build/unpacker.rs on the text that build/pack.js wrote for `size` bytes of wasm.
 * @internal
 * @type {(unpacker: Uint8Array<ArrayBuffer>, packed: { text: string, streamsLength: number, size: number }) => Uint8Array<ArrayBuffer>}
 */
export const unpack = (unpacker, { text, streamsLength, size }) => {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(unpacker));
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory), { length } = text;
  const start = /** @type {WebAssembly.Global} */ (exports.__heap_base).value;
  // The wasm is written over the text, since each page that is touched costs time.
  new TextEncoder().encodeInto(text, new Uint8Array(memory.buffer, start + size - length, length));
  /** @type {Function} */ (exports.unpack)(start, length, streamsLength, size);
  return new Uint8Array(memory.buffer, start, size);
};
