//! Turns the caller's pointers into references, slices and buffers.
//!
//! Null and misaligned pointers are refused. That the rest point to what they should, for the length of the call, and
//! that nothing else uses what the call writes, is the caller's promise in the header. It is the safety condition of
//! every function here.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use crate::status::{Fault, Result, Status, ensure};

#[cold]
#[inline(never)]
fn null(name: &str) -> Fault {
    Fault::new(Status::BadPointer, format_args!("`{name}` is null"))
}

#[cold]
#[inline(never)]
fn misaligned(name: &str) -> Fault {
    Fault::new(Status::BadPointer, format_args!("`{name}` is misaligned"))
}

#[inline(always)]
fn aligned<T>(name: &str, pointer: *const T) -> Result {
    if pointer.is_aligned() { Ok(()) } else { Err(misaligned(name)) }
}

/// Checks a pointer to `count` items, which may be null if there are none.
#[inline(always)]
fn array<T>(name: &str, pointer: *const T, count: usize) -> Result {
    if pointer.is_null() && count > 0 {
        return Err(null(name));
    }
    let is_possible = count <= isize::MAX as usize / size_of::<T>();
    ensure!(is_possible, LimitExceeded, "`{name}` is said to have {count} entries, which no memory holds");
    aligned(name, pointer)
}

#[inline(always)]
pub fn required<T>(name: &str, pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| null(name))
}

#[inline(always)]
pub fn distinct<T>([first, second]: [&str; 2], a: *const T, b: *const T) -> Result {
    ensure!(a.is_null() || a != b, BadArgument, "`{first}` and `{second}` are the same, but must be two");
    Ok(())
}

#[inline(always)]
pub unsafe fn shared<'a, T>(name: &str, pointer: *const T) -> Result<Option<&'a T>> {
    aligned(name, pointer)?;
    // SAFETY: it is aligned, and the caller promises a `T` that nothing changes during the call.
    Ok(unsafe { pointer.as_ref() })
}

#[inline(always)]
pub unsafe fn exclusive<'a, T>(name: &str, pointer: *mut T) -> Result<Option<&'a mut T>> {
    aligned(name, pointer)?;
    // SAFETY: it is aligned, and the caller promises a `T` that nothing else uses during the call.
    Ok(unsafe { pointer.as_mut() })
}

#[inline(always)]
pub unsafe fn slice<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T]> {
    array(name, pointer, count)?;
    // SAFETY: it is aligned, not null and not too long, and the caller promises that many items.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(pointer, count) } })
}

#[cfg_attr(not(feature = "levels"), expect(dead_code))]
pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: it is not null, and the caller promises a string that ends with a zero.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| Fault::new(Status::BadArgument, format_args!("`{name}` is not UTF-8")))
}

/// Where a call's result goes. It is checked before the call, and written only if that succeeds.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    #[inline(always)]
    pub unsafe fn new(pointer: *mut T, is_required: bool) -> Result<Self> {
        array("out", pointer, usize::from(is_required))?;
        Ok(Self(pointer))
    }

    #[inline(always)]
    pub fn write(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: `new` found it aligned, and was promised that it can be written.
            unsafe { self.0.write(value) }
        }
    }

    /// The room for the result, unless the caller wants none.
    #[inline(always)]
    pub fn room(&mut self) -> Option<&mut MaybeUninit<T>> {
        // SAFETY: `new` found it aligned, and was promised that it can be written and that nothing else uses it.
        unsafe { self.0.cast::<MaybeUninit<T>>().as_mut() }
    }
}

/// The caller's array, which may not be initialised, and where to say how much of it was filled.
pub struct Buffer<'a, T> {
    name: &'static str,
    items: *mut T,
    capacity: usize,
    count: *mut usize,
    lifetime: PhantomData<&'a mut [T]>,
}

impl<T> Buffer<'_, T> {
    #[inline(always)]
    pub unsafe fn new(name: &'static str, items: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        array(name, items, capacity)?;
        ensure!(count.is_aligned(), BadPointer, "`{name}_count` is misaligned");
        Ok(Self { name, items, capacity, count, lifetime: PhantomData })
    }

    /// Refuses the call unless `needed` items fit. A call that changes something asks this first.
    #[inline]
    pub fn reserve(&self, needed: usize) -> Result {
        let Self { name, capacity, .. } = *self;
        if needed > capacity {
            Out(self.count).write(needed);
        }
        ensure!(needed <= capacity, BufferTooSmall, "`{name}` has room for {capacity}, but needs {needed}");
        Ok(())
    }

    /// Writes all of `items`, or none.
    #[inline]
    pub fn fill(self, items: impl IntoIterator<Item: Into<T>, IntoIter: ExactSizeIterator>) -> Result {
        let items = items.into_iter();
        let count = items.len();
        self.reserve(count)?;
        for (index, item) in (0..count).zip(items) {
            // SAFETY: `index` is below the capacity, for which `new` was promised aligned room.
            unsafe { self.items.add(index).write(item.into()) }
        }
        Out(self.count).write(count);
        Ok(())
    }
}
