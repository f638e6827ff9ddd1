//! Memory for a caller that has no allocator of its own, as JavaScript has none in wasm.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ffi::c_void;

/// The standard library's own allocator, in a release that uses the memory that a module starts with before it grows.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), 16).ok()
}

/// Gives `size` zeroed bytes that are aligned for any struct, or null. It is for wasm: C can use any memory.
#[unsafe(no_mangle)]
extern "C" fn vacham_alloc(size: usize) -> *mut c_void {
    // SAFETY: the layout's size is not zero.
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc_zeroed(layout) }.cast())
}

/// Frees what `vacham_alloc` gave for this `size`. Null is allowed.
#[unsafe(no_mangle)]
unsafe extern "C" fn vacham_free(memory: *mut c_void, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !memory.is_null()) {
        // SAFETY: the caller promises memory from `vacham_alloc` for this size, so it has this layout.
        unsafe { dealloc(memory.cast(), layout) }
    }
}
