// Finds the long repeats in a text, as LZ77 does. gzip looks back only 32 kB, and a shorter text is quicker to parse.

/** A shorter repeat costs more to point to than gzip spends on it. */
const SHORTEST_REPEAT = 12;
const TRIES = 200, HASH_BITS = 20;

/**
 * Cuts `text` into steps: so many characters of `literals`, and then a copy of so many from `distance` back. The last copies none.
 * @type {(text: string) => { literals: string, steps: { run: number, length: number, distance: number }[] }}
 */
export function findRepeats(text) {
  const bytes = Buffer.from(text, 'latin1'), latest = new Int32Array(2 ** HASH_BITS).fill(-1);
  // For each place, the last one before it that starts with the same hash.
  const previous = Int32Array.from(bytes, (_, at) => {
    let hash = 0;
    for (let i = at; i < at + SHORTEST_REPEAT; i++) hash = Math.imul(hash + bytes[i], 0x9e3779b1);
    const before = latest[(hash >>>= 32 - HASH_BITS)];
    latest[hash] = at;
    return before;
  });
  const longestAt = (/** @type {number} */ at) => {
    let best = { length: 0, distance: 0 };
    for (let from = previous[at], tries = TRIES; from >= 0 && tries-- > 0; from = previous[from]) {
      let length = 0;
      while (from + length < at && bytes[from + length] === bytes[at + length]) length++;
      if (length > best.length) best = { length, distance: at - from };
    }
    return best;
  };

  const steps = [];
  let literals = '', done = 0;
  for (let at = 0; at < bytes.length; at++) {
    const { length, distance } = longestAt(at);
    if (length < SHORTEST_REPEAT || longestAt(at + 1).length > length) continue;
    steps.push({ run: at - done, length, distance });
    literals += text.slice(done, at);
    done = at + length;
    at = done - 1;
  }
  return { literals: literals + text.slice(done), steps: [...steps, { run: bytes.length - done, length: 0, distance: 0 }] };
}
