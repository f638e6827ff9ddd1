//! Rules files, applied to a level of each format.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match vacham_levels::Rules::from_toml(text) {
        Ok(rules) => {
            vacham_fuzz::import(include_bytes!("../seeds/tmx/map"), &rules);
            vacham_fuzz::import(include_bytes!("../seeds/ldtk/project"), &rules);
        }
        Err(error) => vacham_fuzz::assert_printable(&error.to_string()),
    }
});
