//! Outlines, as Bevy's gizmos receive them.

use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_camera::{Camera, OrthographicProjection, Projection};
use bevy_gizmos::config::GizmoConfigStore;
use bevy_gizmos::{GizmoAsset, GizmoHandles, GizmoMeshSystems};
use bevy_math::Rect;

use crate::game::*;

/// The box round every line that was drawn in a frame.
fn drawn(game: &mut Game) -> Option<Aabb> {
    game.ticks(2);
    let world = game.app.world();
    let handle = world.resource::<GizmoHandles>().handles()[&std::any::TypeId::of::<ColliderGizmos>()].as_ref()?;
    let lines = world.resource::<Assets<GizmoAsset>>().get(handle)?.buffer().buffer();
    let points = lines.list_positions.iter().chain(lines.strip_positions).filter(|point| point.is_finite());
    points.map(|point| Aabb::from_center(point.truncate(), Vec2::ZERO)).reduce(|all, point| all.union(point))
}

#[test]
fn colliders_in_view_are_outlined_until_the_group_is_turned_off() {
    let gizmos = |app: &mut App| _ = app.init_asset::<GizmoAsset>().configure_sets(Last, GizmoMeshSystems);
    let mut game = Game::with((AssetPlugin::default(), gizmos, VachamPlugin::default(), VachamDebugPlugin::default()));
    let room = game.spawn([-50.0, -50.0], ());
    game.spawn([60.0, 60.0], (square(4.0), ChildOf(room)));
    game.spawn([1000.0, 10.0], Collider::polyline([[0.0, 0.0], [5.0, 1.0]]));
    assert_eq!(drawn(&mut game), Some(Aabb::new([8.0, 8.0], [1005.0, 12.0])));

    let lens =
        OrthographicProjection { area: Rect::new(-99.0, -99.0, 99.0, 99.0), ..OrthographicProjection::default_2d() };
    game.spawn([1000.0, 0.0], (Camera::default(), Projection::Orthographic(lens)));
    assert_eq!(drawn(&mut game), Some(Aabb::new([1000.0, 10.0], [1005.0, 11.0])));

    game.app.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<ColliderGizmos>().0.enabled = false;
    assert_eq!(drawn(&mut game), None);
}
