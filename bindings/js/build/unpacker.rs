//! Turns the text that `pack.js` writes, and describes, back into wasm. It is a wasm module of its own, because
//! JavaScript takes several times as long over this work.

#![no_std]

use core::arch::wasm32::*;

// These are `pack.js`'s.
const LAST_DIGITS: usize = 80;
const LEADING_DIGITS: usize = 11;
const MOST_OPCODES: usize = 1 << 13;
const LONGEST_OPCODE: usize = 16;
const NEAR: usize = 4;
const NO_OPERAND: usize = 0;
const LATEST_LOCAL: usize = 1;
const LOCAL_TO_GET: usize = 2;
const LOCAL_TO_SET: usize = 3;
const OFFSET: usize = 4;
const LOCAL_BEFORE: usize = 8;
// A kind of operand that has a stream has that stream's number.
const HEADERS: usize = 0;
const OPCODES: usize = 1;
const STREAMS: usize = 8;
/// How far past the end of a list it may read or write.
const SLACK: usize = 32;

const LANES: v128 = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);

#[derive(Clone, Copy, Default)]
struct Opcode {
    bytes: [u8; LONGEST_OPCODE],
    /// It is 0 for the opcode that ends a block.
    length: u8,
    /// The kind of operand that follows it.
    kind: u8,
}

/// Used in place of indexing, whose panics would triple the size of this module.
trait OrTrap<T> {
    fn or_trap(self) -> T;
}

impl<T> OrTrap<T> for Option<T> {
    #[inline(always)]
    fn or_trap(self) -> T {
        self.unwrap_or_else(|| unreachable())
    }
}

/// Reads the number at `at`, and moves past it.
#[inline(always)]
fn take(digits: &[u8], at: &mut usize) -> usize {
    let mut value = 0;
    loop {
        let digit = usize::from(*digits.get(*at).or_trap());
        *at += 1;
        if digit < LAST_DIGITS {
            return value * LAST_DIGITS + digit;
        }
        value = value * LEADING_DIGITS + digit - LAST_DIGITS + 1;
    }
}

#[inline(never)]
fn take_header(text: &[u8], cursors: &mut [usize; STREAMS]) -> usize {
    take(text, &mut cursors[HEADERS])
}

/// Reads a length and that many bytes into `out`, and returns the length.
#[inline(never)]
fn take_bytes(text: &[u8], cursors: &mut [usize; STREAMS], out: &mut [u8]) -> usize {
    let length = take_header(text, cursors);
    out.get_mut(..length).or_trap().fill_with(|| take_header(text, cursors) as u8);
    length
}

/// Returns the local at `place` in the list, and moves it to the front.
#[inline(always)]
fn move_to_front(locals: &mut [v128; 8], place: usize) -> u8 {
    let local = u8x16_swizzle(locals[place / 16 % 8], u8x16_splat(place as u8 % 16));
    let (mut before, mut last_moved) = (local, place as u8);
    for row in &mut locals[..place / 16 % 8 + 1] {
        let shifted = u8x16_shuffle::<15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30>(before, *row);
        (before, *row) = (*row, v128_bitselect(shifted, *row, u8x16_le(LANES, u8x16_splat(last_moved))));
        last_moved = last_moved.wrapping_sub(16);
    }
    u8x16_extract_lane::<0>(local)
}

/// Writes one block at the start of `out`, and returns its length.
///
/// It is not inlined, since engines swap in optimised code only between calls.
#[inline(never)]
fn unpack_block(text: &[u8], cursors: &mut [usize; STREAMS], table: &[Opcode; MOST_OPCODES], out: &mut [u8]) -> usize {
    let mut at = take_bytes(text, cursors, out);
    let mut locals = core::array::from_fn(|row| u8x16_add(LANES, u8x16_splat(16 * row as u8)));
    let (mut last_offset, mut next_opcode) = (0, cursors[OPCODES]);
    loop {
        let opcode = &table[take(text, &mut next_opcode) % MOST_OPCODES];
        if opcode.length == 0 {
            cursors[OPCODES] = next_opcode;
            return at;
        }
        // Copying all its bytes is quicker than copying just enough.
        *out.get_mut(at..).and_then(|rest| rest.first_chunk_mut()).or_trap() = opcode.bytes;
        at += usize::from(opcode.length);

        let kind = usize::from(opcode.kind);
        if kind == NO_OPERAND || kind == LATEST_LOCAL {
            // One path for both saves a branch that is hard to predict.
            *out.get_mut(at).or_trap() = u8x16_extract_lane::<0>(locals[0]);
            at += usize::from(kind == LATEST_LOCAL);
            continue;
        }
        if kind == LOCAL_BEFORE {
            locals[0] = u8x16_shuffle::<1, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>(locals[0], locals[0]);
            *out.get_mut(at).or_trap() = u8x16_extract_lane::<0>(locals[0]);
            at += 1;
            continue;
        }
        let mut value = take(text, &mut cursors[kind % STREAMS]);
        if kind == LOCAL_TO_GET || kind == LOCAL_TO_SET {
            value = move_to_front(&mut locals, value).into();
        } else if kind == OFFSET {
            value = value.checked_sub(2 * NEAR + 1).unwrap_or(last_offset + 4 * value - 4 * NEAR);
            last_offset = value;
        }
        while value >= 128 {
            *out.get_mut(at).or_trap() = value as u8 | 128;
            (at, value) = (at + 1, value / 128 - 1);
        }
        *out.get_mut(at).or_trap() = value as u8;
        at += 1;
    }
}

/// Copies `length` bytes to a later place, and may spoil up to 16 after them. A call of the engine's own copy costs more.
#[inline(always)]
fn copy_forwards(memory: &mut [u8], from: usize, to: usize, length: usize) {
    for done in (0..length).step_by(16) {
        let bytes: [u8; 16] = *memory.get(from + done..).and_then(|rest| rest.first_chunk()).or_trap();
        *memory.get_mut(to + done..).and_then(|rest| rest.first_chunk_mut()).or_trap() = bytes;
    }
}

/// Turns characters into their digits.
#[inline(never)]
fn to_digits(text: &mut [u8]) {
    text.iter_mut().for_each(|character| *character = character.wrapping_sub(b'#' + u8::from(*character > b'\\')));
}

/// Copies one run of what was kept, and then one repeat. It moves on a cursor in each part of the text, and the result's end.
#[inline(never)]
fn restore_repeat(memory: &mut [u8], [lengths, distances, kept, end]: &mut [usize; 4]) {
    let (run, length) = (take(memory, lengths), take(memory, lengths));
    let distance = (0..3).fold(0, |higher, _| higher * LAST_DIGITS + take(memory, distances));
    copy_forwards(memory, *kept, *end, run);
    copy_forwards(memory, *end + run - distance, *end + run, length);
    (*kept, *end) = (*kept + run, *end + run + length);
}

/// Writes the streams after the text, which is the first `length` bytes.
fn restore_repeats(memory: &mut [u8], length: usize) {
    memory.get_mut(..length).or_trap().chunks_mut(4096).for_each(to_digits);
    let mut at = 0;
    let [steps, distances, kept] = [(); 3].map(|()| take(memory, &mut at));
    let mut cursors = [at, length - distances, length - kept, length];
    (0..steps).for_each(|_| restore_repeat(memory, &mut cursors));
}

fn unpack_all(text: &[u8], wasm: &mut [u8], scratch: &mut [u8]) {
    let cursors = &mut [0; STREAMS];
    // The headers come first, and begin with how far from the end each other stream starts.
    for stream in 1..STREAMS {
        cursors[stream] = text.len() - SLACK - take_header(text, cursors);
    }

    let mut table = [Opcode::default(); MOST_OPCODES];
    for opcode in table.get_mut(..take_header(text, cursors)).or_trap() {
        opcode.kind = take_header(text, cursors) as u8;
        opcode.length = take_bytes(text, cursors, &mut opcode.bytes) as u8;
    }

    let mut end = 0;
    for _ in 0..take_header(text, cursors) {
        let start = take_header(text, cursors).checked_sub(1).unwrap_or(end);
        let length = unpack_block(text, cursors, &table, scratch);
        end = start + length;
        wasm.get_mut(start..end).or_trap().copy_from_slice(scratch.get(..length).or_trap());
    }
}

/// Writes the wasm, which is `size` bytes long, at the start of `memory`.
///
/// # Safety
///
/// `memory` has `2 * size + streams_length + 64` bytes, which nothing else uses. The `length` bytes of text end at `size`.
#[unsafe(no_mangle)]
unsafe extern "C" fn unpack(memory: *mut u8, length: usize, streams_length: usize, size: usize) {
    // SAFETY: that is the caller's promise.
    let memory = unsafe { core::slice::from_raw_parts_mut(memory, 2 * size + streams_length + 2 * SLACK) };
    restore_repeats(memory.get_mut(size - length..).or_trap(), length);
    let (wasm, rest) = memory.split_at_mut_checked(size).or_trap();
    let (streams, scratch) = rest.split_at_mut_checked(streams_length + SLACK).or_trap();
    unpack_all(streams, wasm, scratch);
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    unreachable()
}
