//! Prints a crate's public items, one a line, from the rustdoc JSON file that is named.

use std::collections::HashSet;

/// Traits that no stable program can name, and that come and go with the compiler.
const UNSTABLE_TRAITS: [&str; 3] = ["marker::Freeze for", "marker::StructuralPartialEq for", "marker::UnsafeUnpin for"];

fn is_trait_impl(line: &str) -> bool {
    line.starts_with("impl") && line.contains(" for ")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os().nth(1).ok_or("usage: list-public-api CRATE.json")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let trait_impls: HashSet<_> =
        api.items().filter(|item| is_trait_impl(&item.to_string())).map(|item| item.id()).collect();

    for item in api.items() {
        let line = item.to_string();
        // The line of a trait's impl already says which methods the type has.
        let implied = line.starts_with("pub ")
            && line.contains(" fn ")
            && item.parent_id().is_some_and(|id| trait_impls.contains(&id));
        if !implied && !UNSTABLE_TRAITS.iter().any(|name| line.contains(name)) {
            println!("{line}");
        }
    }
    Ok(())
}
