//! What a level costs in memory, however it is packed.

use allocation_counter::measure;
use vacham::{Filter, World};
use vacham_levels::{ErrorKind, LoadOptions, Role, Rules};

use crate::files::*;

fn square_map(side: u32, name: &str, compression: &str, data: &str) -> String {
    let data = format!(r#"<data encoding="base64" compression="{compression}">{data}</data>"#);
    map(&format!(r#"<layer name="{name}" width="{side}" height="{side}">{data}</layer>"#))
}

#[track_caller]
fn assert_refused_within(bytes: u64, text: &str, expected: &str) {
    let used = measure(|| {
        let error = try_read(&[("a", text)], &Rules::new()).unwrap_err();
        assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(expected), "{error}");
    });
    assert!(used.bytes_max < bytes, "it took {} bytes", used.bytes_max);
}

#[test]
fn a_large_map_takes_a_few_bytes_a_cell() {
    for side in [256, std::env::var("VACHAM_MAP_SIDE").map_or(1024, |side| side.parse().unwrap())] {
        let gids: Vec<u32> = (0..side * side).map(|index| index / 3 % 5).collect();
        let text = square_map(side, "walls", "", &packed(&gids, ""));
        let used = measure(|| {
            let (level, mut world) = (read(&text), World::new());
            level.load(&mut world, LoadOptions::new()).unwrap();
            assert_eq!((level.cell_count(Role::Solid), world.len()), (gids.iter().filter(|&&gid| gid != 0).count(), 1));
        });
        let for_each_cell = used.bytes_max / u64::from(side * side);
        assert!(for_each_cell < 16, "a side of {side} took {for_each_cell} bytes a cell");
    }
}

#[test]
fn chunks_far_apart_cost_only_their_own_memory() {
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="16" height="16">{}</chunk>"#, "1,".repeat(256));
    let data =
        format!(r#"<layer name="walls"><data encoding="csv">{}{}</data></layer>"#, chunk(-1_000_000), chunk(30_000));
    let text = map(&data).replace("<map", "<map infinite='1'");
    let used = measure(|| {
        let mut world = World::new();
        read(&text).load(&mut world, LoadOptions::new()).unwrap();
        let hit = world.raycast([480_008.0, 479_000.0], [480_008.0, 481_000.0], Filter::solids()).unwrap();
        assert_eq!(hit.point.y, 480_000.0);
    });
    assert!(used.bytes_max < 200_000, "it took {} bytes", used.bytes_max);
}

#[test]
fn a_bomb_is_refused_without_being_unpacked() {
    for compression in ["gzip", "zlib", "zstd"] {
        let text = square_map(4, "A", compression, &packed(&vec![0; 1 << 20], compression));
        assert_refused_within(2_000_000, &text, "unpacks to more than its 4 x 4 cells");
    }
}

#[test]
fn an_absurd_size_is_refused_before_anything_is_unpacked() {
    assert_refused_within(100_000, &square_map(1_000_000, "A", "", "AAAA"), "limit of 256 MiB");
    let full = r#"<layer width="8192" height="8192"><data encoding="base64">AAAA</data></layer>"#;
    assert_refused_within(100_000, &map(&full.repeat(5)), "limit of 268 million cells");
}

#[test]
fn millions_of_coins_are_refused_before_any_is_made() {
    let text = square_map(1200, "coins", "", &packed(&vec![1; 1200 * 1200], ""));
    assert_refused_within(50_000_000, &text, "the objects and shapes take more than the limit");
}
