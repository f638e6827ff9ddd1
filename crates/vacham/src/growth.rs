//! Growing the buffers that hold something for each collider.
//!
//! `Vec` doubles, which could leave half of a large world's memory unused. These grow by a quarter.

#[inline]
pub(crate) fn reserve<T>(buffer: &mut Vec<T>, len: usize) {
    #[cold]
    fn grow<T>(buffer: &mut Vec<T>, len: usize) {
        buffer.reserve_exact(len + len / 4 + 16 - buffer.len());
    }
    if len > buffer.capacity() {
        grow(buffer, len);
    }
}

#[inline]
pub(crate) fn push<T>(buffer: &mut Vec<T>, value: T) {
    reserve(buffer, buffer.len() + 1);
    buffer.push(value);
}

#[inline]
pub(crate) fn resize<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) {
    reserve(buffer, len);
    buffer.resize(len, value);
}
