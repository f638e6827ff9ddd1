//! What Tiled's formats say, put in the right place.

use serde_json::json;
use vacham::{Aabb, Vec2};
use vacham_levels::{Role, Rules, Shape, Value};

use crate::files::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

fn solids(text: &str) -> Vec<Shape> {
    shapes(&read(text), Role::Solid)
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let gids = [1, 0, 2 | FLIP_X, 3, 0, 1 | 1 << 28, 0, 0];
    let expected = [rect(0.0, 0.0, 16.0, 16.0), rect(32.0, 0.0, 32.0, 16.0), rect(16.0, 16.0, 16.0, 16.0)];
    let xml = |data: String| map(&format!(r#"<layer name="walls" width="4" height="2">{data}</layer>"#));
    let json = |compression, data| {
        let layer = json!({"type": "tilelayer", "name": "walls", "width": 4, "height": 2, "compression": compression, "data": data});
        json!({"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [layer]}).to_string()
    };
    let elements: String =
        gids.map(|gid| if gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) }).concat();
    let mut files = vec![map(&layer("walls", &gids)), xml(format!("<data>{elements}</data>")), json("", json!(gids))];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let text = packed(&gids, compression);
        files.push(xml(format!("<data encoding=\"base64\" compression=\"{compression}\">\r\n   {text}\r\n</data>")));
        files.push(json(compression, json!(format!("{}\n {}", &text[..6], &text[6..]))));
    }
    for file in files {
        assert_eq!(solids(&file), expected, "{file}");
        assert_eq!(solids(&format!("\u{feff}{file}\r\n")), expected, "{file}");
    }
}

#[test]
fn a_doctype_is_read_past() {
    let text = format!("<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n{}", map(&layer("walls", &[1])));
    assert_eq!(solids(&text), [rect(0.0, 0.0, 16.0, 16.0)]);
}

#[test]
fn flips_apply_to_shapes_diagonally_first() {
    let triangle = [[2.0, 1.0], [12.0, 1.0], [2.0, 5.0]];
    for flags in (0..8).map(|bits| bits << 29) {
        let flipped = triangle.map(|[x, y]| {
            let [x, y] = if flags & FLIP_DIAGONAL == 0 { [x, y] } else { [y, x] };
            Vec2::new(if flags & FLIP_X == 0 { x } else { 16.0 - x }, if flags & FLIP_Y == 0 { y } else { 16.0 - y })
        });
        let text = map(&(tileset(&polygon_tile(0, "2,1 12,1 2,5")) + &layer("any", &[1 | flags])));
        assert_eq!(corners(&solids(&text)[0]), corners(&Shape::Polygon(flipped.into())), "{flags:x}");
    }
}

#[test]
fn a_gid_belongs_to_the_last_tileset_that_starts_at_or_before_it() {
    let sets = r#"<tileset firstgid="10"><tile id="7" type="ladder"/></tileset>
                  <tileset firstgid="1"><tile id="8" type="lava"/><tile id="16" type="wall"/></tileset>"#;
    assert_eq!(
        counts(&read(&map(&format!("{sets}{}", layer("any", &[9, 17, 17]))))),
        [(Role::Hazard, 1), (Role::Ladder, 2)]
    );
}

#[test]
fn a_tile_of_another_size_stands_on_its_cells_bottom_left_corner() {
    let with = |attributes: &str, content: &str, gid| {
        let set = format!(r#"<tileset firstgid="1" tilewidth="32" tileheight="48" {attributes}>{content}</tileset>"#);
        solids(&map(&(set + &layer("walls", &[0, 0, 0, 0, 0, gid]))))
    };
    assert_eq!(with("", "", 1), [rect(16.0, -16.0, 32.0, 48.0)]);
    assert_eq!(with("", "", 1 | FLIP_DIAGONAL), [rect(16.0, 0.0, 48.0, 32.0)]);
    assert_eq!(with("", r#"<tileoffset x="-8" y="4"/>"#, 1), [rect(8.0, -12.0, 32.0, 48.0)]);
    assert_eq!(with(r#"tilerendersize="grid""#, "", 1), [rect(16.0, 16.0, 16.0, 16.0)]);
    assert_eq!(with(r#"tilerendersize="grid""#, r#"<tileoffset x="8" y="0"/>"#, 1), [rect(20.0, 16.0, 16.0, 16.0)]);
    let small = r#"<tile id="0"><image width="8" height="4"/></tile>"#;
    assert_eq!(with("", small, 1)[0].bounds(), Aabb::from_xywh(16.0, 28.0, 8.0, 4.0));
    let fitted = with(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, small, 1);
    assert_eq!(fitted[0].bounds(), Aabb::from_xywh(16.0, 20.0, 16.0, 8.0));
}

#[test]
fn offsets_of_groups_and_layers_add_up() {
    let inner = layer("walls", &[1]).replace("<layer", r#"<layer offsetx="100" offsety="100" visible="0""#);
    let boxes = objects("collision", r#"<object x="1" y="2" width="3" height="4"/>"#);
    let level = read(&map(&format!(
        r#"<group name="a" offsetx="-50"><group name="b" offsety="-7">{inner}{boxes}</group></group>"#
    )));
    assert_eq!(shapes(&level, Role::Solid), [rect(50.0, 93.0, 16.0, 16.0), rect(-49.0, -5.0, 3.0, 4.0)]);
    assert_eq!(level.layers()[0].name, "a/b/walls");
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let chunks =
        r#"<chunk x="-4" y="-2" width="2" height="1">0,1</chunk><chunk x="6" y="0" width="1" height="2">0,1</chunk>"#;
    let layers = format!(
        r#"<layer name="walls"><data encoding="csv">{chunks}</data></layer><layer><data encoding="csv"/></layer>"#
    );
    let level = read(&map(&layers).replace("<map", r#"<map infinite="1""#));
    assert_eq!(shapes(&level, Role::Solid), [rect(-48.0, -32.0, 16.0, 16.0), rect(96.0, 16.0, 16.0, 16.0)]);
    assert_eq!(level.bounds(), Aabb::new([-48.0, -32.0], [112.0, 32.0]));
}

#[test]
fn objects_turn_clockwise_about_their_position() {
    let one = |size_and_turn: &str, shape: &str| {
        solids(&map(&objects("collision", &format!(r#"<object x="100" y="50" {size_and_turn}>{shape}</object>"#))))
            .remove(0)
    };
    assert_eq!(one(r#"width="20" height="10" rotation="90""#, ""), rect(90.0, 50.0, 10.0, 20.0));
    assert_eq!(one(r#"width="20" height="10" rotation="-180""#, ""), rect(80.0, 40.0, 20.0, 10.0));
    let diamond = [[92.929, 57.071], [100.0, 50.0], [100.0, 64.142], [107.071, 57.071]];
    assert_eq!(corners(&one(r#"width="10" height="10" rotation="45""#, "")), diamond);
    let circle = Shape::Circle { center: Vec2::new(95.0, 55.0), radius: 5.0 };
    assert_eq!(one(r#"width="10" height="10" rotation="90""#, "<ellipse/>"), circle);
    let line = Shape::Polyline(vec![Vec2::new(100.0, 50.0), Vec2::new(100.0, 58.0), Vec2::new(96.0, 58.0)]);
    assert_eq!(one(r#"rotation="90""#, r#"<polyline points="0,0 8,0 8,4"/>"#), line);

    let ellipse = one(r#"width="40" height="10" rotation="90""#, "<ellipse/>");
    assert_eq!(ellipse.bounds(), Aabb::from_xywh(90.0, 50.0, 10.0, 40.0));
    let on_ellipse = |[x, y]: [f32; 2]| (Vec2::new((x - 95.0) / 5.0, (y - 70.0) / 20.0).length() - 1.0).abs() < 1e-3;
    assert!(corners(&ellipse).into_iter().all(on_ellipse));
    let capsule = one(r#"width="40" height="10""#, "<capsule/>");
    assert_eq!(capsule.bounds(), Aabb::from_xywh(100.0, 50.0, 40.0, 10.0));
    let on_capsule = |[x, y]: [f32; 2]| (Vec2::new(x - x.clamp(105.0, 135.0), y - 55.0).length() - 5.0).abs() < 1e-2;
    assert!(corners(&capsule).into_iter().all(on_capsule));
}

#[test]
fn a_tile_object_is_aligned_stretched_and_flipped_with_its_shapes() {
    let one = |alignment: &str, gid: u32, rest: &str| {
        let set = tileset(&polygon_tile(0, "0,16 16,16 16,8"))
            .replace("<tileset", &format!("<tileset objectalignment=\"{alignment}\""));
        read(&map(&(set + &objects("any", &format!(r#"<object gid="{gid}" x="100" y="100" {rest}/>"#))))).objects()[0]
            .clone()
    };
    let size = r#"width="32" height="64""#;
    assert_eq!(one("unspecified", 1, "").bounds, Aabb::from_xywh(100.0, 84.0, 16.0, 16.0));
    assert_eq!(one("center", 1, size).bounds, Aabb::from_xywh(84.0, 68.0, 32.0, 64.0));
    assert_eq!(one("topright", 1, size).bounds, Aabb::from_xywh(68.0, 100.0, 32.0, 64.0));
    assert_eq!(one("", 1, &format!("{size} rotation=\"90\"")).bounds, Aabb::from_xywh(100.0, 100.0, 64.0, 32.0));
    assert_eq!(corners(&one("", 1 | FLIP_X, size).shapes[0]), [[100.0, 68.0], [100.0, 100.0], [132.0, 100.0]]);
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let instances = r#"<object id="1" template="../kit/é b.tj" x="10" y="50"/>
        <object id="2" template="..\kit\é b.tj" name="big" class="gem" x="10" y="50" width="40">
          <properties><property name="worth" type="int" value="9"/></properties></object>"#;
    let template = json!({"tileset": {"firstgid": 5, "source": "sets/../things.tsx"},
        "object": {"gid": 7, "name": "small", "width": 8, "height": 8, "properties": [{"name": "worth", "type": "int", "value": 2}]}});
    let things = format!(
        r#"<tileset tilewidth="16" tileheight="16"><tile id="2" type="coin">{}</tile></tileset>"#,
        properties(&[("worth", "1"), ("sound", "ding")])
    );
    let files = [
        ("maps/a.tmx", &*map(&objects("any", instances))),
        ("kit/é b.tj", &template.to_string()),
        ("kit/things.tsx", &things),
    ];
    let project = try_read(&files, &Rules::new()).unwrap();
    assert_eq!(project.files().len(), 3);

    let [small, big] = project.levels()[0].objects() else { panic!() };
    assert_eq!((&*small.name, &*small.class, &small.properties["worth"]), ("small", "coin", &Value::Int(2)));
    assert_eq!((&*big.name, &*big.class, &big.properties["worth"]), ("big", "gem", &Value::Int(9)));
    assert_eq!(big.properties["sound"].as_str(), Some("ding"));
    assert_eq!(
        (small.bounds, big.bounds),
        (Aabb::from_xywh(10.0, 42.0, 8.0, 8.0), Aabb::from_xywh(10.0, 42.0, 40.0, 8.0))
    );
}

#[test]
fn old_json_keeps_properties_and_tiles_in_dictionaries() {
    let set = json!({"firstgid": 1, "tiles": {"1": {"type": "ladder"}}, "tileproperties": {"0": {"collides": "true"}}});
    let layer = json!({"type": "tilelayer", "name": "a", "width": 3, "height": 1, "data": [1, 2, 3]});
    let map =
        json!({"tilewidth": 8, "tileheight": 8, "tilesets": [set], "layers": [layer], "properties": {"music": "cave"}});
    let level = read(&map.to_string());
    assert_eq!(counts(&level), [(Role::Solid, 1), (Role::Ladder, 1)]);
    assert_eq!(level.properties()["music"].as_str(), Some("cave"));
}

#[test]
fn properties_keep_their_types_in_both_spellings() {
    let xml = map(
        r#"<properties><property name="on" type="bool" value="true"/><property name="speed" type="float" value="2"/>
        <property name="next" type="object" value="7"/><property name="note">a &amp; b</property>
        <property name="door" type="class"><properties><property name="keys" type="int" value="3"/></properties></property>
        <property name="all" type="list"><item type="int" value="1"/><item value="x"/></property></properties>"#,
    );
    let json = json!({"tilewidth": 8, "tileheight": 8, "layers": [], "properties": [
        {"name": "on", "type": "bool", "value": true}, {"name": "speed", "type": "float", "value": 2},
        {"name": "next", "type": "object", "value": 7}, {"name": "note", "type": "string", "value": "a & b"},
        {"name": "door", "type": "class", "value": {"keys": 3}},
        {"name": "all", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "x"}]}]});
    let expected = [
        ("on", Value::Bool(true)),
        ("speed", Value::Float(2.0)),
        ("next", Value::Reference("7".into())),
        ("note", Value::Text("a & b".into())),
        ("door", Value::Map([("keys".into(), Value::Int(3))].into())),
        ("all", Value::List(vec![Value::Int(1), Value::Text("x".into())])),
    ];
    for text in [xml, json.to_string()] {
        assert_eq!(*read(&text).properties(), expected.clone().map(|(name, value)| (name.to_owned(), value)).into());
    }
}

#[test]
fn a_platform_takes_its_route_from_the_line_that_it_refers_to() {
    let level = read(&map(&objects(
        "Moving Platforms",
        r#"<object id="1" x="0" y="0" width="20" height="4"><properties><property name="way" type="object" value="2"/></properties></object>
           <object id="2" x="9" y="3"><polyline points="0,0 50,-10"/></object>"#,
    )));
    assert_eq!(counts(&level), [(Role::MovingPlatform, 1)]);
    assert_eq!(level.objects()[1].shapes, [Shape::Polyline(vec![Vec2::new(9.0, 3.0), Vec2::new(59.0, -7.0)])]);
    assert_eq!(level.objects()[0].route, [Vec2::new(10.0, 2.0), Vec2::new(60.0, -8.0)]);
}
