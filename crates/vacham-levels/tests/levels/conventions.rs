//! The roles that levels get with no rules.

use vacham::Aabb;
use vacham_levels::Role::{self, *};

use crate::files::*;

fn role_of_layer(name: &str) -> Option<Role> {
    counts(&read(&map(&layer(name, &[1])))).first().map(|(role, _)| *role)
}

fn role_of_object(name: &str) -> Option<Role> {
    read(&map(&objects("things", &format!(r#"<object name="{name}" width="8" height="8"/>"#)))).objects()[0].role
}

fn marked_tile(id: u32, marks: &[(&str, &str)]) -> String {
    format!(r#"<tile id="{id}">{}</tile>"#, properties(marks))
}

#[test]
fn a_name_is_known_however_it_is_spelt() {
    let names = [
        (
            Solid,
            &["collision", "walls", "platforms", "main", "blocking sprites", "collision layer 2", "solid ground"][..],
        ),
        (OneWay, &["one way", "one way platforms", "jump through"]),
        (Hazard, &["lava", "player death zones", "danger zone", "spike blocks"]),
        (Ladder, &["ladders"]),
        (Pickup, &["coins", "collectibles", "coin spawns"]),
        (Enemy, &["enemies", "enemy spawn", "bosses"]),
        (Goal, &["exit", "level end"]),
        (MovingPlatform, &["moving platforms"]),
        (Spawn, &["spawn point", "player start", "main player", "hero"]),
    ];
    for (role, name) in names.into_iter().flat_map(|(role, names)| names.iter().map(move |name| (role, *name))) {
        let camel: String = name.split(' ').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let mut spellings =
            vec![name.into(), name.to_uppercase(), name.replace(' ', "-"), name.replace(' ', "_"), camel];
        if name != "solid ground" {
            spellings.extend([name.replace(' ', ""), name.replace(' ', "").to_uppercase()]);
        }
        for spelling in spellings {
            assert_eq!(role_of_layer(&spelling), Some(role), "{spelling}");
        }
    }
}

#[test]
fn a_name_that_only_mentions_a_role_has_none() {
    for name in
        ["Ground", "Wall_shadows", "Wall_tops", "Background walls", "No collision", "Wallpaper", "Enemy paths", "壁"]
    {
        assert_eq!(role_of_layer(name), None, "{name}");
    }
    for name in ["main", "stone", "camera start", "platform spawn", "Door", "exit sign"] {
        assert_eq!(role_of_object(name), None, "{name}");
    }
    assert_eq!(
        ["CoinEntity", "SecretWall", "coin_gold"].map(role_of_object),
        [Some(Pickup), Some(Solid), Some(Pickup)]
    );
}

#[test]
fn a_tiles_marks_refine_its_layers() {
    let tiles = [
        marked_tile(0, &[("collides", "true")]),
        marked_tile(1, &[("Collides", "false")]),
        marked_tile(2, &[("collides", "true"), ("isLethal", "true")]),
        marked_tile(3, &[("collides", "true"), ("one_way", "true")]),
    ];
    let in_layer = |name| counts(&read(&map(&(tileset(&tiles.concat()) + &layer(name, &[1, 2, 3, 4, 5])))));
    assert_eq!(in_layer("Ground"), [(Solid, 1), (OneWay, 1), (Hazard, 1)]);
    assert_eq!(in_layer("Walls"), [(Solid, 2), (OneWay, 1), (Hazard, 1)]);
    assert_eq!(in_layer("Lava"), [(OneWay, 1), (Hazard, 4)]);
    assert_eq!(in_layer("Background"), []);
}

#[test]
fn a_foreground_is_scenery_unless_it_is_all_there_is() {
    let set = tileset(&marked_tile(0, &[("collides", "true")]));
    let beside = |other| counts(&read(&map(&format!("{set}{}{}", layer(other, &[1]), layer("Foreground", &[1, 1])))));
    assert_eq!(beside("Ground"), [(Solid, 1)]);
    assert_eq!(beside("Background"), [(Solid, 2)]);
}

#[test]
fn a_layer_is_marked_by_its_properties_its_group_and_its_parallax() {
    let solids = |text: String| read(&map(&text)).cell_count(Solid);
    let marked = |name, value| layer(name, &[1]).replace("<data", &(properties(&[("solid", value)]) + "<data"));
    let in_group = |attributes, name| format!("<group {attributes}>{}</group>", layer(name, &[1]));
    assert_eq!([solids(marked("A", "true")), solids(marked("Walls", "false"))], [1, 0]);
    assert_eq!([solids(in_group("name='Collision'", "A")), solids(in_group("name='Main'", "A"))], [1, 0]);
    assert_eq!([solids(in_group("parallaxx='0.5'", "Walls")), solids(in_group("name='Background'", "Walls"))], [0, 0]);
}

#[test]
fn shapes_make_a_tile_solid_but_not_a_coin() {
    let set = tileset(&polygon_tile(0, "0,16 16,0 16,16"));
    let level = read(&map(&format!("{set}{}{}", layer("A", &[1, 2]), layer("Coins", &[0, 0, 1, 1]))));
    assert_eq!(counts(&level), [(Solid, 1), (Pickup, 2)]);
    assert_eq!(level.objects()[1].bounds, Aabb::from_xywh(48.0, 0.0, 16.0, 16.0));
}

#[test]
fn each_shape_of_a_tile_may_have_its_own_role() {
    let spiked = r#"<tile id="0"><objectgroup><object y="8" width="16" height="8"/>
                    <object type="spikes" width="16" height="8"/></objectgroup></tile>"#;
    let level = read(&map(&(tileset(spiked) + &layer("A", &[1]))));
    assert_eq!(shapes(&level, Solid)[0].bounds(), Aabb::from_xywh(0.0, 8.0, 16.0, 8.0));
    assert_eq!(shapes(&level, Hazard)[0].bounds(), Aabb::from_xywh(0.0, 0.0, 16.0, 8.0));
}

#[test]
fn nez_slopes_come_from_properties_and_its_one_way_tiles_are_flat() {
    let slope = marked_tile(0, &[("nez:isSlope", "true"), ("nez:slopeTopLeft", "4"), ("nez:slopeTopRight", "15")]);
    let marks = properties(&[("nez:isOneWayPlatform", "true")]);
    let one_way = polygon_tile(1, "0,0 0,16 16,16").replace("<objectgroup", &(marks + "<objectgroup"));
    let level = read(&map(&(tileset(&(slope + &one_way)) + &layer("main", &[1, 1 | 1 << 31, 2]))));
    let slopes: Vec<_> = shapes(&level, Solid).iter().map(corners).collect();
    assert_eq!(slopes, [[[0.0, 4.0], [0.0, 16.0], [16.0, 16.0]], [[16.0, 16.0], [32.0, 4.0], [32.0, 16.0]]]);
    assert_eq!(shapes(&level, OneWay), [rect(32.0, 0.0, 16.0, 16.0)]);
}

#[test]
fn objects_are_marked_by_class_property_and_layer() {
    let role = |layer, attributes: &str, content: &str| {
        read(&map(&objects(layer, &format!(r#"<object width="8" height="8" {attributes}>{content}</object>"#))))
            .objects()[0]
            .role
    };
    assert_eq!(role("A", "type='platform'", "<polyline points='0,0 8,0'/>"), Some(OneWay));
    assert_eq!(role("A", "type='platform'", ""), Some(Solid));
    assert_eq!(role("Collision", "type='platform'", ""), Some(OneWay));
    assert_eq!(role("Background", "", &properties(&[("bodyType", "static")])), Some(Solid));
    assert_eq!(role("A", "name='block'", &properties(&[("bodyType", "dynamic")])), None);
    assert_eq!(role("Enemies", "name='spawn'", ""), Some(Enemy));
    assert_eq!(role("A", "type='spawn' name='enemy 1'", ""), Some(Enemy));
    assert_eq!(role("A", "", &properties(&[("damage", "10")])), Some(Hazard));
    assert_eq!(role("Enemies", "", &properties(&[("damage", "10")])), Some(Enemy));
    assert_eq!(role("Collision", "name='water'", ""), Some(Solid));
    assert_eq!(role("Collision", "", &properties(&[("sensor", "true")])), None);
    assert_eq!(role("A", "", &properties(&[("water", "true"), ("collides", "true")])), Some(Solid));
    assert_eq!(role("Collision", "", "<point/>"), None);
    assert_eq!(role("Collision", "", "<text>mind the gap</text>"), None);
}

#[test]
fn the_spawn_is_the_most_clearly_marked() {
    let level = read(&map(&objects(
        "Player",
        r#"<object x="1"/><object name="spawn" x="2"/><object name="mainPlayer" x="3"/>"#,
    )));
    assert_eq!(level.spawn(), Some(Aabb::from_xywh(3.0, 0.0, 0.0, 0.0)));
    assert_eq!(level.objects()[0].role, None);
    assert_eq!(read(&map(&objects("Spawn", r#"<object x="1"/>"#))).spawn(), Some(Aabb::from_xywh(1.0, 0.0, 0.0, 0.0)));
}

#[test]
fn the_report_says_what_decided_each_role() {
    let set = tileset(&marked_tile(1, &[("collides", "false")]));
    let level =
        read(&map(&format!("{set}{}{}", layer("Walls", &[1, 1, 2]), objects("A&#x9b;", "<object type='Door'/>"))));
    let expected = r#"level "level": 64 x 32 px, no spawn
  layer "Walls" (3 tiles)
          2 solid            layer name "Walls"
          1 left out         property "collides" = false
  layer "A\u{9b}" (1 object)
          1 left out         no rule for class "Door""#;
    assert_eq!(level.to_string(), expected);
}
