//! LDtk's projects, with their level files.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.starts_with(br#"{"defs""#) {
        vacham_fuzz::import(input, &vacham_levels::Rules::new());
    }
});
