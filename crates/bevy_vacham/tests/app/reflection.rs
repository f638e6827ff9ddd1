//! Components as inspectors and scenes see them.

use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{FromReflect, GetPath};
use serde::de::DeserializeSeed;

use crate::game::*;

fn through_text<T: FromReflect>(game: &Game, value: &T) -> T {
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    assert!(registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<T>()).is_some());
    let text = ron::to_string(&ReflectSerializer::new(value.as_partial_reflect(), &registry)).unwrap();
    let read = ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap());
    T::from_reflect(&*read.unwrap()).unwrap()
}

#[test]
fn components_come_back_from_a_scene_as_they_were() {
    let game = Game::new();
    let mut map = Tilemap::new(2, 2, [8.0, 8.0]).unwrap();
    map.set(1, 0, Tile::slope(0.0, 1.0)).unwrap();
    let ledge = Collider::polyline([[0.0, 0.0], [5.0, 1.0]]).layer(Layers::bit(7)).one_way(true).facing(Facing::Left);
    for collider in [ledge, Collider::tiles(map)] {
        assert_eq!(through_text(&game, &collider), collider);
    }
    let hero = Platformer::new(Tuning::kid());
    assert_eq!(through_text(&game, &hero), hero);
    let lift = MovingPlatform::new(Path::new([[0.0, 0.0], [0.0, 9.0]], 1.0));
    assert_eq!(through_text(&game, &lift), lift);
    assert_eq!(through_text(&game, &Health::new(3)), Health::new(3));
    assert_eq!(through_text(&game, &Target::new().harmless(true)), Target::new().harmless(true));
    assert_eq!(through_text(&game, &CrowdAgent::new(2.0).group(4)), CrowdAgent::new(2.0).group(4));
}

#[test]
fn an_inspector_can_resize_a_collider() {
    let mut game = Game::new();
    let entity = game.spawn([0.0, 0.0], square(2.0));
    game.tick();
    *game.edit::<Collider>(entity).path_mut::<f32>("shape.0.x").unwrap() = 40.0;
    game.tick();
    assert_eq!(game.at([15.0, 0.0]), [entity]);
}
