//! Tiled's XML maps, with their tilesets and templates.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.starts_with(b"<") {
        vacham_fuzz::import(input, &vacham_levels::Rules::new());
    }
});
