// vacham: 2D collision and movement for action games. MIT or Apache-2.0.
//
// Calls
//   - A call returns a VachamStatus, and gives its result through its last argument, `out`. After any status but
//     VACHAM_OK nothing has changed, `out` included, and vacham_last_error() names the argument at fault.
//   - Every number must be finite. Units are yours, y points down unless the settings say otherwise, and angles are
//     radians from +x towards +y. A vector argument `v` is the two floats `v_x` and `v_y`.
//   - No pointer may be null, except: `settings`, `options` and `filter`, for the defaults; where a comment allows it;
//     an array with no entries; a buffer's count; and `out`, if the call changes an object and makes no new one.
//   - An array to read is `name, name_count`. A buffer to fill is `name, name_capacity, *name_count`. If it is too small,
//     only the count is written, with the capacity that is needed.
//   - A buffer must not overlap another argument, and `out` must not overlap one of another type.
//   - Strings are UTF-8, and end with a zero.
//
// Ownership
//   - An object that comes through a `**out` is yours, until you pass it to its `destroy`. No object refers to another,
//     so they can be destroyed in any order.
//   - The library keeps no pointer that you give it: shapes, tilemaps, tunings and arrays are copied.
//   - A pointer that it gives you in a struct is its own. Only read it, and only for as long as its comment says, which is
//     never longer than the life of the object that gave it.
//   - Ids are plain numbers. One that is stale is refused; one of another world may name some other collider.
//
// Threads
//   - There is no shared state, and any thread may use or destroy any object.
//   - Any number of threads may use an object at once through `const` pointers, as queries do. A call that takes a
//     pointer without `const` must have that object to itself. The last error is each thread's own.
//
// Versions
//   - Within one VACHAM_ABI_MAJOR, no struct changes its size and no field moves, so compiled programs keep working.
//     New fields take the place of `reserved`, which must be zero, and enums gain values at their end.
//   - So start a struct from its `vacham_default_` function, or if it has none from zero. `cookie` is how the library
//     tells that you did.

#ifndef VACHAM_H
#define VACHAM_H

// cbindgen writes this file from crates/vacham-ffi. Do not edit it.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// It changes only if compiled programs would break.
#define VACHAM_ABI_MAJOR 1

/// It grows when a function, a field or a value is added.
#define VACHAM_ABI_MINOR 0

/// What came of a call. After any but `VACHAM_OK`, nothing has changed, and `vacham_last_error` says why.
typedef enum VachamStatus {
    /// It was done.
    VACHAM_OK,
    /// A pointer is null or misaligned.
    VACHAM_BAD_POINTER,
    /// An id names no collider of this world, most likely because it was removed.
    VACHAM_STALE_ID,
    /// An enum has none of its values.
    VACHAM_BAD_ENUM,
    /// A number is not finite, or is out of its range.
    VACHAM_BAD_NUMBER,
    /// A buffer cannot hold the result. Its count has been set to the capacity that it needs.
    VACHAM_BUFFER_TOO_SMALL,
    /// The call does not apply to a collider of this shape.
    VACHAM_WRONG_SHAPE,
    /// A count is past one of the library's limits.
    VACHAM_LIMIT_EXCEEDED,
    /// An argument makes no sense in some other way, such as a polygon that crosses itself.
    VACHAM_BAD_ARGUMENT,
    /// Saved bytes, a level or its rules are damaged, newer than this library, or of no use.
    VACHAM_BAD_DATA,
    /// A file is missing or cannot be read.
    VACHAM_UNREADABLE,
    /// The program was compiled for an interface that this library does not have.
    VACHAM_WRONG_VERSION,
    /// The library has a bug. Unlike the others, this may leave an object half changed: destroy it.
    VACHAM_PANIC,
} VachamStatus;

/// What a shape is.
typedef enum VachamShapeType {
    /// A box that turns, with a `size`.
    VACHAM_SHAPE_TYPE_RECT,
    /// A circle, with a `radius`.
    VACHAM_SHAPE_TYPE_CIRCLE,
    /// A capsule, with `from`, `to` and a `radius`.
    VACHAM_SHAPE_TYPE_CAPSULE,
    /// A polygon, with points.
    VACHAM_SHAPE_TYPE_POLYGON,
    /// An open line, with points.
    VACHAM_SHAPE_TYPE_POLYLINE,
    /// A slice of a circle, with a `radius` and an `angle`.
    VACHAM_SHAPE_TYPE_SECTOR,
} VachamShapeType;

/// Which part of its cell a `Tile` fills.
typedef enum VachamTileFill {
    /// None of it.
    VACHAM_TILE_FILL_EMPTY,
    /// All of it.
    VACHAM_TILE_FILL_SOLID,
    /// What is below a slope from the height `left` to the height `right`.
    VACHAM_TILE_FILL_SLOPE,
    /// What is above a ceiling from the height `left` to the height `right`.
    VACHAM_TILE_FILL_CEILING_SLOPE,
    /// The polygons that `vacham_tilemap_add_shape` gave it.
    VACHAM_TILE_FILL_SHAPE,
} VachamTileFill;

/// The side from which a one-way surface stops things. `Up` follows the world's up.
typedef enum VachamFacing {
    /// Stops what falls onto it: a platform.
    VACHAM_FACING_UP,
    /// Stops what rises into it.
    VACHAM_FACING_DOWN,
    /// Stops what comes from the left, moving along +x.
    VACHAM_FACING_LEFT,
    /// Stops what comes from the right, moving along -x.
    VACHAM_FACING_RIGHT,
} VachamFacing;

/// What a collider is made of.
typedef enum VachamGeometry {
    /// An upright box of a `size`, whatever its rotation.
    VACHAM_GEOMETRY_RECT,
    /// A circle of a `radius`.
    VACHAM_GEOMETRY_CIRCLE,
    /// An upright box with exactly the corners of `bounds`. Its position is their centre, and `position` is not
    /// read.
    VACHAM_GEOMETRY_BOUNDS,
    /// A `shape`, which turns with it.
    VACHAM_GEOMETRY_SHAPE,
    /// A `tilemap`, whose position is the outer corner of cell (0, 0). It can be scaled, but not turned or mirrored.
    VACHAM_GEOMETRY_TILES,
} VachamGeometry;

/// Which of a step's events. Each pair has one for each side, or only the sensor's if a side is a sensor.
typedef enum VachamPhase {
    /// Overlaps that began, in id order, and then those of swept colliders in the order of their paths.
    VACHAM_PHASE_ENTERED,
    /// Overlaps that went on, in id order.
    VACHAM_PHASE_STAYED,
    /// Overlaps that ended, for whatever reason, in id order; then those that a swept collider both began and ended.
    VACHAM_PHASE_EXITED,
} VachamPhase;

/// The geometry of an `Outline`.
typedef enum VachamOutlineShape {
    /// An upright box, from the corner `from` to the corner `to`.
    VACHAM_OUTLINE_SHAPE_RECT,
    /// A circle of `radius` round `from`.
    VACHAM_OUTLINE_SHAPE_CIRCLE,
    /// A straight line between `from` and `to`.
    VACHAM_OUTLINE_SHAPE_LINE,
    /// All within `radius` of that line.
    VACHAM_OUTLINE_SHAPE_CAPSULE,
} VachamOutlineShape;

/// Whether an `Outline`'s collider is solid, a trigger or disabled.
typedef enum VachamOutlineStyle {
    /// It stops moves. Drawn green.
    VACHAM_OUTLINE_STYLE_SOLID,
    /// It only raises events. Drawn yellow.
    VACHAM_OUTLINE_STYLE_TRIGGER,
    /// It does neither. Drawn grey.
    VACHAM_OUTLINE_STYLE_DISABLED,
} VachamOutlineStyle;

/// How a tick's distance is worked out from a speed that changes during it.
typedef enum VachamIntegrator {
    /// Velocity first, then position, as in most games. A jump is a little lower than v² / 2g, and more so at low
    /// tick rates.
    VACHAM_INTEGRATOR_SEMI_IMPLICIT,
    /// The true curve, so a jump is the same at any tick rate.
    VACHAM_INTEGRATOR_EXACT,
} VachamIntegrator;

/// What a controller's body is doing.
typedef enum VachamMoveState {
    /// Standing still, or running at a wall. A platform may be carrying it.
    VACHAM_MOVE_STATE_IDLE,
    /// Running or walking.
    VACHAM_MOVE_STATE_RUNNING,
    /// On the way up in a jump.
    VACHAM_MOVE_STATE_RISING,
    /// In the air, and not rising.
    VACHAM_MOVE_STATE_FALLING,
    /// Falling with down held.
    VACHAM_MOVE_STATE_FAST_FALLING,
    /// Falling slowly, with glide held.
    VACHAM_MOVE_STATE_GLIDING,
    /// Falling slowly, against a wall.
    VACHAM_MOVE_STATE_WALL_SLIDING,
    /// On a ladder.
    VACHAM_MOVE_STATE_CLIMBING,
    /// Holding or climbing a wall.
    VACHAM_MOVE_STATE_WALL_CLIMBING,
    /// Hanging from a ledge.
    VACHAM_MOVE_STATE_HANGING,
    /// Climbing onto a ledge.
    VACHAM_MOVE_STATE_PULLING_UP,
    /// Crouched and still.
    VACHAM_MOVE_STATE_CROUCHING,
    /// Crouched and moving.
    VACHAM_MOVE_STATE_CRAWLING,
    /// In a slide along the ground.
    VACHAM_MOVE_STATE_SLIDING,
    /// In a dash.
    VACHAM_MOVE_STATE_DASHING,
    /// In water.
    VACHAM_MOVE_STATE_SWIMMING,
    /// On the way up from a launch or a bouncy floor.
    VACHAM_MOVE_STATE_LAUNCHED,
    /// Knocked back, with no control.
    VACHAM_MOVE_STATE_KNOCKED_BACK,
    /// Moved by the game, through `vacham_platformer_drive`.
    VACHAM_MOVE_STATE_DRIVEN,
    /// Shoving something pushable.
    VACHAM_MOVE_STATE_PUSHING,
} VachamMoveState;

/// What a hit cost.
typedef enum VachamDamage {
    /// Nothing: the character was safe, or dead already.
    VACHAM_DAMAGE_IGNORED,
    /// The shield.
    VACHAM_DAMAGE_SHIELD,
    /// A life, but not the last.
    VACHAM_DAMAGE_LIFE,
    /// The last life.
    VACHAM_DAMAGE_FATAL,
} VachamDamage;

/// How a `Crowd` finds neighbours. It changes the speed, and never a result.
typedef enum VachamCrowdIndex {
    /// Chosen from the agents, at each rebuild.
    VACHAM_CROWD_INDEX_AUTOMATIC,
    /// Rows of cells. The faster for nearly every crowd, even or clustered.
    VACHAM_CROWD_INDEX_GRID,
    /// Nested quarters. The better for heaps, and for searches with no radius that start far from every cluster.
    VACHAM_CROWD_INDEX_QUADTREE,
} VachamCrowdIndex;

/// What a property holds.
typedef enum VachamPropertyType {
    /// Nothing: an optional field that was left empty.
    VACHAM_PROPERTY_TYPE_NULL,
    /// A tick box, as an `integer` of 0 or 1.
    VACHAM_PROPERTY_TYPE_BOOL,
    /// A whole number, as both `integer` and `number`.
    VACHAM_PROPERTY_TYPE_INT,
    /// Any other `number`.
    VACHAM_PROPERTY_TYPE_FLOAT,
    /// A `text`, a colour, a path or an enum's value.
    VACHAM_PROPERTY_TYPE_TEXT,
    /// A `point`, in the same units as its object.
    VACHAM_PROPERTY_TYPE_POINT,
    /// The id of another object, as `text`.
    VACHAM_PROPERTY_TYPE_REFERENCE,
    /// An array of `members`, which have no names.
    VACHAM_PROPERTY_TYPE_LIST,
    /// The `members` of a class.
    VACHAM_PROPERTY_TYPE_MAP,
} VachamPropertyType;

/// What an object's shape is. Ellipses, capsules and turned rectangles are polygons.
typedef enum VachamObjectShapeType {
    /// A place with no size.
    VACHAM_OBJECT_SHAPE_TYPE_POINT,
    /// An upright box.
    VACHAM_OBJECT_SHAPE_TYPE_RECT,
    /// The circle that fills its bounds.
    VACHAM_OBJECT_SHAPE_TYPE_CIRCLE,
    /// A closed outline.
    VACHAM_OBJECT_SHAPE_TYPE_POLYGON,
    /// An open line.
    VACHAM_OBJECT_SHAPE_TYPE_POLYLINE,
} VachamObjectShapeType;

/// What a cell or an object is for, which decides the collider that it gets.
typedef enum VachamRole {
    /// Blocks from every side. Slopes are solid.
    VACHAM_ROLE_SOLID,
    /// Blocks from above only.
    VACHAM_ROLE_ONE_WAY,
    /// A trigger that hurts.
    VACHAM_ROLE_HAZARD,
    /// A trigger to climb.
    VACHAM_ROLE_LADDER,
    /// A trigger to collect.
    VACHAM_ROLE_PICKUP,
    /// A trigger that the game may move.
    VACHAM_ROLE_ENEMY,
    /// A trigger that ends the level.
    VACHAM_ROLE_GOAL,
    /// A solid for the game to move, perhaps along its `route`.
    VACHAM_ROLE_MOVING_PLATFORM,
    /// Where the player starts. It has no collider.
    VACHAM_ROLE_SPAWN,
    /// One of the game's own, which its rules name.
    VACHAM_ROLE_CUSTOM,
} VachamRole;

/// Many circles that need to know who is near and not to overlap: a horde, a flock, a swarm.
///
/// A crowd keeps no identities. Give it every agent each frame; it names them by their index in that input.
typedef struct VachamCrowd VachamCrowd;

/// Gravity, landing and moving platforms for an enemy or an item.
///
/// Each tick is `vy = min(max_fall, vy + gravity * dt)`, then a move with the new velocity. The game sets the
/// horizontal velocity: only a bouncy wall changes it, and a conveyor's speed is added to the move.
typedef struct VachamFallingBody VachamFallingBody;

/// A fixed timestep: a clock that tells how many ticks each drawn frame should run.
typedef struct VachamFixedStep VachamFixedStep;

/// Tells which hazards a body touched in a tick.
///
/// A trigger hurts if its true shape overlaps the body's box, less the graze, anywhere on the tick's path. A
/// solid hurts if it stopped the body or is stood on.
typedef struct VachamHazards VachamHazards;

/// Lives, a shield that takes a hit first, and a time of invincibility after each hit.
typedef struct VachamHealth VachamHealth;

/// A controller's last tick, as a frame's `judge` gives it.
typedef struct VachamJudge VachamJudge;

/// A level that is in a world. Destroying it leaves its colliders there.
typedef struct VachamLoaded VachamLoaded;

/// The working parts of a character controller: depenetration, ground, slopes, platforms, surfaces, gravity and
/// the move.
typedef struct VachamMotor VachamMotor;

/// Takes a platform along a path.
typedef struct VachamPathFollower VachamPathFollower;

/// Where to draw one collider in a pixel-art game. Keep one for each sprite, platforms included.
///
/// Rounding each position by itself makes a rider shimmer on its platform, since the two cross from pixel to
/// pixel on different ticks, and sinks feet into slopes. This rounds a rider's place on its carrier instead, and
/// lifts the result clear of the ground. The collider itself stays where it is.
typedef struct VachamPixelSnap VachamPixelSnap;

/// Exactly where a collider is, so that a controller can be run ahead and put back with no copy of the world.
typedef struct VachamPlacement VachamPlacement;

/// A kinematic character controller that runs and jumps, on slopes, one-way platforms and moving platforms.
///
/// Its `Tuning` turns on more: wall jumps, ladders, a dash, crouching, ledges, wall climbing, swimming and
/// gliding.
typedef struct VachamPlatformer VachamPlatformer;

/// The levels of one file: a Tiled map has one, and a Tiled world or an LDtk project one or more.
///
/// The functions for projects, readers, roles, loaded levels and hazards are only in a library built with
/// `levels`.
typedef struct VachamProject VachamProject;

/// Reads a project from files that the caller fetches one at a time, such as from an archive or a network.
///
/// Unlike other objects, a reader that has refused a file, or has finished, is only good to destroy.
typedef struct VachamReader VachamReader;

/// A character controller for a circle with a speed along the ground, which runs over hills, up walls, through
/// loops and round planets.
typedef struct VachamRunner VachamRunner;

/// A shape with no place. It never changes, and a collider keeps its own copy.
typedef struct VachamShape VachamShape;

/// A grid of tiles. Columns grow along +x and rows along +y. A collider keeps its own copy, which costs nothing.
typedef struct VachamTilemap VachamTilemap;

/// A kinematic character controller for a hero seen from above, who walks in any direction, slides along walls,
/// dashes and is knocked back.
///
/// It uses the `Surface` of the floor that it is on. A tick that begins on a raft makes its body a rider.
typedef struct VachamTopDown VachamTopDown;

/// Holds colliders, moves them, answers queries about them and raises their events.
///
/// A query sees every change made before it; only events wait for `vacham_world_step`.
typedef struct VachamWorld VachamWorld;

/// A point, a displacement or a size. A function takes one as two floats.
typedef struct VachamVec2 {
    /// To the right.
    float x;
    /// Down, or up in a y-up world.
    float y;
} VachamVec2;

/// An axis-aligned box, from its minimum corner to its maximum.
typedef struct VachamAabb {
    /// The corner with the least x and y: top left when y points down.
    struct VachamVec2 min;
    /// The corner with the greatest x and y.
    struct VachamVec2 max;
} VachamAabb;

/// The numbers that a shape was made from. Those that its type does not have are 0.
typedef struct VachamShapeInfo {
    /// What it is.
    enum VachamShapeType shape_type;
    /// A box's full width and height.
    struct VachamVec2 size;
    /// The centre of one end of a capsule.
    struct VachamVec2 from;
    /// The centre of the other.
    struct VachamVec2 to;
    /// The radius of a circle, a capsule or a sector.
    float radius;
    /// How wide a sector opens, in radians.
    float angle;
    uint32_t reserved[7];
} VachamShapeInfo;

/// How a move treats slopes, steps, corners and one-way surfaces. Distances are in world units.
///
/// Start from `vacham_default_move_options`, which is also what null options mean.
typedef struct VachamMoveOptions {
    /// How far a body that was on the ground, and is not rising, is pulled down to stay on it.
    ///
    /// Raise it if the body bounces downhill: on a 45 degree slope it needs as much as the move along x.
    float snap;
    /// The highest ledge that a body on the ground walks onto. Raise it if the body stops at kerbs or stairs.
    float step_height;
    /// How far a rising body is nudged sideways round a ceiling's corner. Raise it if jumps end on corners barely
    /// clipped.
    float corner_correction;
    /// How far a body is nudged round a corner that it clips in any direction, though never against its own move.
    ///
    /// Raise it if a top-down body catches on doorways.
    float doorway_correction;
    /// Lets a body that is not rising land on a one-way surface even if its feet are this far below it.
    ///
    /// Raise it if jumps that nearly made it fall back through.
    float land_tolerance;
    /// How much of a glide's speed into a surface comes back out, from 0 (it slides) to 1 (a mirror).
    ///
    /// `deflected` is the way that it ends up going. It stops after 64 bounces in one glide.
    float bounce;
    /// The steepest slope that is still ground, in radians from 0 to a right angle.
    ///
    /// Raise it if the body stops at a hill that it should climb, or slides off it.
    float slope_limit;
    /// This body's own up, along x or y, or zero for the world's. Ground, slopes, steps and platforms follow it.
    struct VachamVec2 up;
    /// Passes through the one-way surfaces that the body stands on. Those farther down still hold.
    bool drop_through;
    /// Depenetration: before the move, frees the body from any solid that it overlaps. The controllers always do
    /// this.
    ///
    /// It comes out on the side where it was, by up to half its shorter side. If it has changed size on the ground,
    /// its feet stay there. If it cannot be freed it goes no deeper, and is reported as `stuck`. Turn this on if a
    /// body falls through a floor that was edited.
    bool depenetrate;
    /// Shoves what is pushable, in chains and with its riders, until a solid stops it.
    ///
    /// A glide does not take a crate's riders along. A dry run pushes nothing, and stops at the crate.
    bool push;
    /// Lets solids stop the body's solid descendants too, each by its own shape and mask. Use it for a boss of many
    /// parts.
    bool with_children;
    uint32_t cookie;
    uint32_t reserved[13];
} VachamMoveOptions;

/// What a collider or a tile is like to a controller that stands on it: ice, mud, a conveyor belt or a
/// trampoline.
typedef struct VachamSurface {
    /// A conveyor's velocity, in units a second and in world space.
    struct VachamVec2 velocity;
    /// Multiplies acceleration and deceleration. It is 1 for plain ground, and lower for ice.
    float grip;
    /// The share of its speed that a body keeps as it rebounds from a landing. It is 0 for plain ground.
    float bounce;
    /// The game's own number for it, such as the sound of a footstep.
    uint16_t kind;
    uint32_t reserved[3];
} VachamSurface;

/// What one cell of a tilemap holds. Zeroed, it is empty.
typedef struct VachamTile {
    /// Which part of its cell it fills.
    enum VachamTileFill fill;
    /// A slope's height at the left, from 0 (the cell's bottom) to 1 (its top).
    float left;
    /// A slope's height at the right.
    float right;
    /// The game's own number for it.
    uint16_t kind;
    /// Whether it stops things from one side only.
    bool one_way;
    /// Which side that is.
    enum VachamFacing facing;
    /// Which of its map's shapes it has.
    uint64_t shape;
    uint32_t reserved[2];
} VachamTile;

/// The size of a tilemap.
typedef struct VachamTilemapInfo {
    /// How many cells it has along x.
    uint32_t columns;
    /// How many cells it has along y.
    uint32_t rows;
    /// The width and height of a cell.
    struct VachamVec2 tile_size;
    uint32_t reserved[4];
} VachamTilemapInfo;

/// Names one collider of one world, and of that world's copies. Once the collider is removed, it never names
/// another.
///
/// 0 is the null id. Any other is 1 more than Rust's `ColliderId::to_bits`.
typedef uint64_t VachamId;

/// Where a ray, a cast or a move met a collider. If it met none, every field is 0.
typedef struct VachamHit {
    /// What was hit.
    VachamId collider;
    /// The point of contact, in world space. Where two faces meet, it is the one nearest the mover's middle.
    ///
    /// A ray's or a cast's is rounded out of the surface, so a ray that leaves from it does not hit the same face.
    struct VachamVec2 point;
    /// A unit vector out of what was hit. If a ray or a cast starts inside, it is the reverse of their direction.
    struct VachamVec2 normal;
    /// How far the ray or the cast went, or the move along that axis, in world units. It is 0 for the ground.
    float distance;
    /// The tile's column.
    uint32_t column;
    /// The tile's row.
    uint32_t row;
    /// That tile's kind, or 0.
    uint16_t kind;
    /// Whether anything was hit.
    bool hit;
    /// Whether that is a tile.
    bool has_cell;
    /// Whether the surface is one-way.
    bool one_way;
    uint32_t reserved[3];
} VachamHit;

/// The result of a move.
typedef struct VachamMovement {
    /// How far the body really went, in world space.
    struct VachamVec2 moved;
    /// Where it ended.
    struct VachamAabb bounds;
    /// What stopped it along x. A slope that it walked up, or slid all the way along, does not count.
    struct VachamHit hit_x;
    /// What stopped it along y. A steep face that it slid all the way along does not count.
    struct VachamHit hit_y;
    /// The ground under it where it ended, even if the move did not go downwards.
    struct VachamHit ground;
    /// The displacement that was asked for, less what went into the surfaces that stopped it, and with any bounce.
    /// Divided by the tick, it is the velocity to go on with.
    struct VachamVec2 deflected;
    /// The solid that `depenetrate` could not free it from.
    VachamId stuck;
    uint32_t reserved[4];
} VachamMovement;

/// Describes a collider. Start from `vacham_default_collider_def`.
typedef struct VachamColliderDef {
    /// Which of the next five fields it is made of.
    enum VachamGeometry geometry;
    /// A box's full width and height.
    struct VachamVec2 size;
    /// A circle's radius.
    float radius;
    /// A box's corners.
    struct VachamAabb bounds;
    /// Any shape. It is copied.
    const struct VachamShape *shape;
    /// Tiles. They are copied.
    const struct VachamTilemap *tilemap;
    /// Its position, relative to its parent if it has one.
    struct VachamVec2 position;
    /// How far its centre is from its position. The offset follows its scale and turns with its rotation.
    struct VachamVec2 offset;
    /// In radians, from +x towards +y. It turns the offset, the shape and children; a `rect` stays upright.
    float rotation;
    /// Multiplies its offset, its size and its children. A negative factor mirrors.
    struct VachamVec2 scale;
    /// A bit for each of the layers that it is on.
    uint32_t layer;
    /// A bit for each of the layers that it meets. Two colliders meet only if each one's mask has a layer of the
    /// other.
    uint32_t mask;
    /// The side from which a one-way collider stops things. The default is up, and rotation does not change it.
    enum VachamFacing facing;
    /// The collider whose position, rotation and scale it follows, and with which it is removed; or 0.
    VachamId parent;
    /// A number of the game's choosing, such as an entity, which events carry.
    uint64_t user_data;
    /// Its grip, bounce and conveyor velocity, for the character controllers.
    struct VachamSurface surface;
    /// A disabled collider stops nothing, raises no events and is found by no query.
    bool enabled;
    /// A trigger raises events but stops nothing. Box2D and Rapier call this a sensor, and Godot an area.
    bool trigger;
    /// Makes it a trigger whose events go to it alone. It detects what its own mask names, whatever the other's
    /// mask.
    ///
    /// Two sensors do not detect each other. Use it for a field of view, or a pick-up radius. Turned off, it is a
    /// plain trigger again.
    bool sensor;
    /// Makes it stop only what comes from the side that it faces. On a tilemap, that goes for every tile.
    bool one_way;
    /// Turns on continuous collision detection (CCD) for its events. Use it for bullets and blades.
    ///
    /// It then raises events with all that it passes between steps, solid tilemaps included. Moves never tunnel, and
    /// do not need this.
    bool swept;
    /// Lets moving platforms carry and push it.
    bool rider;
    /// Makes a trigger carry the riders that are on it when it moves as a platform, as a raft does in a game seen
    /// from above.
    bool raft;
    /// Lets a move with the `push` option shove it along.
    bool pushable;
    /// Keeps it and its descendants from meeting any collider that has the same root: they neither block nor raise
    /// events.
    ///
    /// Set it on a body to keep all its hitboxes from meeting it and each other, or on one sword to spare the body
    /// that holds it.
    bool ignore_family;
    uint32_t cookie;
    uint32_t reserved[16];
} VachamColliderDef;

/// All about one collider.
typedef struct VachamColliderInfo {
    /// What it is made of. Any upright box is `VACHAM_GEOMETRY_RECT`.
    enum VachamGeometry geometry;
    /// Its full width and height before any scale or rotation. For a circle, both are its diameter.
    struct VachamVec2 size;
    /// A circle's radius before any scale, or 0.
    float radius;
    /// The smallest upright box that holds it, in world space.
    struct VachamAabb bounds;
    /// Its position, relative to its parent if it has one.
    struct VachamVec2 position;
    /// Its position in world space, without its offset.
    struct VachamVec2 world_position;
    /// How far its centre is from its position, before any scale or rotation.
    struct VachamVec2 offset;
    /// Its own rotation in radians, without its parents'.
    float rotation;
    /// Its own scale, without its parents'.
    struct VachamVec2 scale;
    /// On each axis, the deepest overlap or the highest ledge that its moves treat as mere touching.
    struct VachamVec2 tolerance;
    /// The layers that it is on.
    uint32_t layer;
    /// The layers that it collides with.
    uint32_t mask;
    /// The side from which it stops things while it is one-way.
    enum VachamFacing facing;
    /// Its parent, or 0.
    VachamId parent;
    /// Its topmost ancestor, or itself if it has no parent.
    VachamId root;
    /// The number that the game gave it.
    uint64_t user_data;
    /// Its grip, bounce and conveyor velocity.
    struct VachamSurface surface;
    /// Whether it is enabled.
    bool enabled;
    /// Whether it is a trigger.
    bool trigger;
    /// Whether it is a sensor.
    bool sensor;
    /// Whether it is one-way.
    bool one_way;
    /// Whether it is swept.
    bool swept;
    /// Whether it is a rider.
    bool rider;
    /// Whether it is a raft.
    bool raft;
    /// Whether it is pushable.
    bool pushable;
    /// Keeps it and its descendants from meeting any collider that has the same root: they neither block nor raise
    /// events.
    ///
    /// Set it on a body to keep all its hitboxes from meeting it and each other, or on one sword to spare the body
    /// that holds it.
    bool ignore_family;
    uint32_t reserved[17];
} VachamColliderInfo;

/// One side's view of an overlap that began, went on or ended.
typedef struct VachamEvent {
    /// The collider that the event is for.
    VachamId this_id;
    /// What it overlaps, or did. In an exit, that may have been removed.
    VachamId other_id;
    /// The user data of `this`.
    uint64_t this_data;
    /// The user data of `other`, even if it has been removed.
    uint64_t other_data;
    /// Whether either is a trigger.
    bool trigger;
    uint32_t reserved[1];
} VachamEvent;

/// Events that a world owns.
typedef struct VachamEventList {
    /// The first of them.
    const struct VachamEvent *items;
    /// How many there are.
    size_t count;
} VachamEventList;

/// Where and when a swept collider struck something.
typedef struct VachamImpact {
    /// The point of contact, in world space.
    struct VachamVec2 point;
    /// A unit vector out of the event's `other`, towards `this`.
    struct VachamVec2 normal;
    /// The time of impact: the fraction of the step that had passed, from 0 to 1.
    float time;
    /// The tile's column.
    uint32_t column;
    /// The tile's row.
    uint32_t row;
    /// That tile's kind, or 0.
    uint16_t kind;
    /// Whether either side is a tilemap.
    bool has_cell;
    uint32_t reserved[2];
} VachamImpact;

/// More about an event. It holds for a side that has been removed, too.
typedef struct VachamEventDetails {
    /// The topmost ancestor of `this`, or `this` itself if it has no parent: the body that a hitbox belongs to.
    VachamId this_root;
    /// The same for `other`.
    VachamId other_root;
    /// The layers that `this` is on.
    uint32_t this_layer;
    /// The layers that `other` is on, or was when it was removed.
    uint32_t other_layer;
    /// Whether the pair began in this step and a swept side had travelled.
    bool has_impact;
    /// Where they struck.
    struct VachamImpact impact;
    uint32_t reserved[3];
} VachamEventDetails;

/// Details that a world owns, one for each event.
typedef struct VachamEventDetailsList {
    /// The first of them.
    const struct VachamEventDetails *items;
    /// How many there are.
    size_t count;
} VachamEventDetailsList;

/// Hits that a world owns.
typedef struct VachamHitList {
    /// The first of them.
    const struct VachamHit *items;
    /// How many there are.
    size_t count;
} VachamHitList;

/// What came of a move, with all that it met.
typedef struct VachamCollected {
    /// What came of it.
    struct VachamMovement movement;
    /// Every collider and tile that it met, in order and once each. They last until the world's next such move.
    struct VachamHitList hits;
} VachamCollected;

/// How far each of two colliders went as they were parted.
typedef struct VachamSeparation {
    /// The first.
    struct VachamVec2 a;
    /// The second.
    struct VachamVec2 b;
    uint32_t reserved[4];
} VachamSeparation;

/// What came of freeing a collider.
typedef struct VachamFreed {
    /// Whether it is now free. If there was no room, it has stayed where it was.
    bool is_free;
    /// How far it went.
    struct VachamVec2 moved;
    uint32_t reserved[5];
} VachamFreed;

/// One thing to draw: a box, a circle, a capsule, or one edge of a polygon, a polyline or a slope.
typedef struct VachamOutline {
    /// The collider that it belongs to.
    VachamId collider;
    /// What the next three fields describe, in world space.
    enum VachamOutlineShape shape;
    /// A box's least corner, a circle's centre, or one end.
    struct VachamVec2 from;
    /// A box's greatest corner, a circle's centre, or the other end.
    struct VachamVec2 to;
    /// That of a circle or a capsule, or 0.
    float radius;
    /// Whether the collider is solid, a trigger or disabled.
    enum VachamOutlineStyle style;
    /// The style's red, green and blue, in sRGB.
    uint8_t color[3];
    /// Whether it stops things from one side only.
    bool one_way;
    /// The tile's column.
    uint32_t column;
    /// The tile's row.
    uint32_t row;
    /// Whether it is part of a tile.
    bool has_cell;
    uint32_t reserved[3];
} VachamOutline;

/// Ids that the library owns.
typedef struct VachamIdList {
    /// The first of them.
    const VachamId *items;
    /// How many there are.
    size_t count;
} VachamIdList;

/// The result of a platform's move.
typedef struct VachamCarried {
    /// How far the platform really went.
    struct VachamVec2 moved;
    /// The riders that it left no room for, in id order. The list lasts until the world's next platform move.
    struct VachamIdList crushed;
    uint32_t reserved[8];
} VachamCarried;

/// Which colliders a query finds. Start from `vacham_default_filter`, which is also what a null filter means.
typedef struct VachamFilter {
    /// Up to four colliders to skip, with their descendants. 0 skips nothing.
    VachamId ignore[4];
    /// If it is not 0, only what can stop this collider's moves is found, by both sides' masks.
    VachamId seen_by;
    /// Only colliders on one of these layers. Their own masks do not matter to a query.
    uint32_t mask;
    /// Whether it finds what is not a trigger.
    bool solids;
    /// Whether it finds triggers.
    bool triggers;
    /// Whether it finds one-way colliders and tiles, as it does by default.
    bool one_way;
    /// Whether a ray or a cast hits what it starts in, as it does by default. Each tile counts on its own.
    bool initial_overlaps;
    uint32_t cookie;
    uint32_t reserved[7];
} VachamFilter;

/// One cell of a tilemap collider.
typedef struct VachamCell {
    /// The tilemap.
    VachamId collider;
    /// Its column.
    uint32_t column;
    /// Its row.
    uint32_t row;
    /// What it holds.
    struct VachamTile tile;
    /// The whole cell, in world space.
    struct VachamAabb bounds;
    uint32_t reserved[2];
} VachamCell;

/// A ray's ends.
typedef struct VachamRay {
    /// Where it starts.
    struct VachamVec2 from;
    /// Where it ends.
    struct VachamVec2 to;
} VachamRay;

/// How two colliders overlap. If they do not, every field is 0.
typedef struct VachamContact {
    /// Whether they overlap.
    bool overlaps;
    /// Where the two would touch once parted, on the second one's surface, in world space.
    struct VachamVec2 point;
    /// The unit direction in which the first leaves the second soonest.
    struct VachamVec2 normal;
    /// The penetration depth along `normal`, rounded up so that a move by it does part them.
    float depth;
    uint32_t reserved[6];
} VachamContact;

/// What is chosen once for a world. Zeroed, it has the defaults.
typedef struct VachamSettings {
    /// Whether +y is up.
    bool y_up;
    /// The height of the index's cells, or 0 to let it measure the colliders. It changes only speed, never a result.
    float cell_size;
    uint32_t reserved[6];
} VachamSettings;

/// How a platformer, a falling body or a motor moves, and how hits are judged. Times are in seconds.
///
/// Start from `vacham_tuning_challenge`, `vacham_tuning_kid` or `vacham_tuning_pixel`, and change fields.
typedef struct VachamTuning {
    /// Downward acceleration, in units/s². Raise it if jumps feel floaty.
    ///
    /// The default is `1500.0`.
    float gravity;
    /// The greatest falling speed, in units/s. Lower it if long falls are too fast to steer.
    ///
    /// The default is `900.0`.
    float max_fall;
    /// Upward speed at take-off, in units/s. Raise it if ledges are out of reach. At 0 the body cannot jump.
    ///
    /// The default is `590.0`.
    float jump_speed;
    /// Multiplies gravity while the body rises with jump held. Lower it if holding should jump higher than a tap.
    ///
    /// The default is `1.0`.
    float held_gravity;
    /// Multiplies gravity while the body falls. Raise it if the way down feels slow.
    ///
    /// The default is `1.0`.
    float fall_gravity;
    /// The share of its upward speed that a jump keeps when the button is let go. Lower it if taps jump too high.
    ///
    /// The default is `1.0`.
    float jump_cut;
    /// A held jump hangs while its vertical speed is below this, in units/s. Raise it if there is no time to aim at
    /// the top of a jump. 0 is off.
    ///
    /// The default is `0.0`.
    float apex_speed;
    /// Multiplies gravity during that hang. Lower it if the hang is too short to notice.
    ///
    /// The default is `0.5`.
    float apex_gravity;
    /// Seconds after leaving a ledge in which a jump still works. Raise it if jumps at edges are ignored.
    ///
    /// The default is `0.06`.
    float coyote_time;
    /// Seconds for which a press waits for the ground. Raise it if jumps just before landing are ignored.
    ///
    /// The default is `0.08`.
    float jump_buffer;
    /// How many more jumps the body has in the air. 1 is a double jump.
    ///
    /// The default is `0`.
    uint32_t air_jumps;
    /// How a tick's distance is worked out. Choose `VACHAM_INTEGRATOR_EXACT` if jumps change with the tick rate.
    enum VachamIntegrator integrator;
    /// Top running speed, in units/s. Raise it if gaps are too wide.
    ///
    /// The default is `260.0`.
    float run_speed;
    /// How fast the body gains running speed, in units/s². Raise it if starts feel sluggish.
    ///
    /// The default is `2400.0`.
    float acceleration;
    /// How fast the body loses running speed, in units/s². Raise it if the floor feels like ice.
    ///
    /// The default is `3000.0`.
    float deceleration;
    /// The share of `acceleration` and `deceleration` that applies in the air. Raise it if jumps are hard to steer.
    ///
    /// The default is `0.75`.
    float air_control;
    /// How far below a one-way platform's top the feet may be and still land on it, in units. Raise it if jumps that
    /// look high enough fall back through.
    ///
    /// The default is `8.0`.
    float land_tolerance;
    /// The steepest ground, in radians. Raise it if the body slides off a hill that it should walk up.
    ///
    /// The default is `50f32.to_radians()`.
    float slope_limit;
    /// The highest step that the body walks up or down, in units. Raise it if stairs or kerbs stop it.
    ///
    /// The default is `0.0`.
    float step_height;
    /// How far a rising body is nudged round a ceiling's corner, in units. Raise it if jumps clip corners.
    ///
    /// The default is `0.0`.
    float corner_correction;
    /// The share of a moving platform's speed that a jump from it keeps. Lower it if lifts fling the body.
    ///
    /// The default is `1.0`.
    float platform_momentum;
    /// The greatest falling speed while pushing against a wall, in units/s. Lower it if walls go by too fast to jump
    /// from. 0 is off.
    ///
    /// The default is `0.0`.
    float wall_slide_speed;
    /// Upward speed of a jump from a wall, in units/s. Raise it if shafts are hard to climb. 0 is off.
    ///
    /// The default is `0.0`.
    float wall_jump_speed;
    /// Speed away from the wall in that jump, in units/s. Raise it if the far wall is out of reach.
    ///
    /// The default is `300.0`.
    float wall_jump_push;
    /// Seconds without steering after that jump. Raise it if players can climb a single wall.
    ///
    /// The default is `0.15`.
    float wall_jump_lock;
    /// How near a wall must be to slide on or jump from, in units. Raise it if wall jumps fail when the player turns
    /// away first.
    ///
    /// The default is `4.0`.
    float wall_reach;
    /// Speed on a ladder, in units/s. 0 is off. `vacham_platformer_set_ladders` says which layers are ladders.
    float climb_speed;
    /// How far below a target's top the feet may have been and still stomp it, in units. Raise it if stomps hurt.
    ///
    /// The default is `12.0`.
    float stomp_tolerance;
    /// Upward speed after a stomp, in units/s. Raise it if stomps are hard to chain.
    ///
    /// The default is `420.0`.
    float stomp_bounce;
    /// How far a hurtbox is set in from its hitbox's left, right and top, in units. Raise it if the empty corners of
    /// a sprite hurt.
    ///
    /// The default is `3.0`.
    float hurtbox_inset;
    /// Multiplies a hurtbox's size, about its bottom centre. Lower it if near misses hurt.
    ///
    /// The default is `1.0`.
    float hurtbox_scale;
    /// The overlap with a hurtbox that is forgiven on each axis, in units. Raise it if brushing past hurts.
    ///
    /// The default is `0.0`.
    float graze;
    /// Seconds of safety after a hit, for `vacham_health_hit`. Raise it if one enemy hits twice.
    ///
    /// The default is `1.6`.
    float safe_time;
    /// Seconds without control after `vacham_platformer_knock_back`. Raise it if hits have no weight.
    ///
    /// The default is `0.2`.
    float knock_back_time;
    /// Speed during a dash, in units/s. Raise it if dashes fall short. 0 is off.
    ///
    /// The default is `0.0`.
    float dash_speed;
    /// Seconds that a dash lasts, with no gravity. Lower it if dashes overshoot. 0 is off.
    ///
    /// The default is `0.15`.
    float dash_time;
    /// Seconds from the end of a dash until the next may begin. Raise it if players dash instead of running.
    ///
    /// The default is `0.2`.
    float dash_cooldown;
    /// How many dashes the body has before it must land. Raise it if wide gaps need a chain of them.
    ///
    /// The default is `1`.
    uint32_t dash_charges;
    /// Whether the stick aims a dash in eight directions. Turn it on if level dashes are not enough.
    ///
    /// The default is `false`.
    bool dash_eight_way;
    /// How far a dash is nudged round a ledge or a corner, in units, if more than `corner_correction`. Raise it if
    /// dashes end on edges that they barely clip.
    ///
    /// The default is `0.0`.
    float dash_correction;
    /// The height of a crouched body, which must be a box, in units. Lower it if tunnels are too low. 0 is off.
    ///
    /// The default is `0.0`.
    float crouch_height;
    /// The share of `run_speed` that a crouched body has. Raise it if crawling is too slow. At 0 it cannot crawl.
    ///
    /// The default is `0.5`.
    float crawl_pace;
    /// The speed at which a crouch on the run starts to slide, in units/s. Raise it if slides feel no faster than
    /// running. 0 is off.
    ///
    /// The default is `0.0`.
    float slide_speed;
    /// Seconds in which a slide slows to a crawl. Raise it if slides stop short.
    ///
    /// The default is `0.35`.
    float slide_time;
    /// How far above its head a falling body catches a ledge, in units. Raise it if jumps that nearly reach one
    /// miss. 0 is off.
    ///
    /// The default is `0.0`.
    float ledge_reach;
    /// Seconds that the climb from a hang onto the ledge takes. Lower it if that feels slow.
    ///
    /// The default is `0.25`.
    float ledge_climb_time;
    /// Speed up and down a held wall, in units/s. Raise it if climbing is too slow. 0 is off.
    ///
    /// The default is `0.0`.
    float wall_climb_speed;
    /// Seconds of climbing up walls before the body must land. Lower it if no wall is too high.
    ///
    /// The default is `2.4`.
    float wall_stamina;
    /// The stamina that a second of holding still or climbing down costs, from 0 to 1. Lower it if there is no time
    /// to plan on a wall.
    ///
    /// The default is `0.25`.
    float wall_hold_cost;
    /// Seconds of stamina that a jump up a held wall costs. Raise it if jumping gets further than climbing.
    ///
    /// The default is `0.6`.
    float wall_jump_cost;
    /// Top speed in water, in units/s. Raise it if pools drag. 0 is off. `vacham_platformer_set_water` says which
    /// layers are water.
    float swim_speed;
    /// Multiplies `acceleration` in water. Lower it if water feels like air.
    ///
    /// The default is `0.5`.
    float swim_control;
    /// The share of `swim_speed` at which an idle body floats up, from -1 to 1. Below 0 it sinks. Lower it if
    /// staying down is a struggle.
    ///
    /// The default is `0.5`.
    float buoyancy;
    /// Multiplies `jump_speed` for a jump out at the surface. Raise it if banks are too high. 0 is off.
    ///
    /// The default is `1.0`.
    float swim_jump;
    /// The greatest falling speed with glide held, in units/s. Lower it if glides fall short. 0 is off.
    ///
    /// The default is `0.0`.
    float glide_speed;
    /// The greatest falling speed with down held, in units/s, if more than `max_fall`. Raise it if long drops take
    /// too long. 0 is off.
    ///
    /// The default is `0.0`.
    float fast_fall_speed;
    /// Multiplies gravity in a fast fall. Raise it if pressing down does little in a short one.
    ///
    /// The default is `1.5`.
    float fast_fall_gravity;
    /// The greatest speed at which a body on the ground shoves what is pushable, in units/s. Lower it if crates have
    /// no weight. 0 is off.
    ///
    /// The default is `0.0`.
    float push_speed;
    uint32_t reserved[70];
} VachamTuning;

/// How a `TopDown` moves. The default is in pixels, for a body about 24 across.
typedef struct VachamTopDownTuning {
    /// Top walking speed in any direction, in units/s. Raise it if rooms take too long to cross.
    ///
    /// The default is `220.0`.
    float speed;
    /// How fast the body gains speed and turns, in units/s². Raise it if starts feel sluggish.
    ///
    /// The default is `2200.0`.
    float acceleration;
    /// How fast the body stops, in units/s². Raise it if the floor feels like ice.
    ///
    /// The default is `2800.0`.
    float deceleration;
    /// Speed during a dash, in units/s. Raise it if a dash does not outrun danger. 0 is off.
    ///
    /// The default is `660.0`.
    float dash_speed;
    /// Seconds that a dash lasts. Lower it if dashes overshoot.
    ///
    /// The default is `0.15`.
    float dash_time;
    /// Seconds from the end of a dash until the next may begin. Raise it if players dash everywhere.
    ///
    /// The default is `0.35`.
    float dash_cooldown;
    /// Seconds in which a knock-back fades, with no steering. Raise it if hits have no weight.
    ///
    /// The default is `0.2`.
    float knock_back_time;
    /// How far the body is nudged round a corner, in units. Raise it if it catches on door frames.
    ///
    /// The default is `6.0`.
    float doorway_correction;
    /// The greatest speed at which a walking body shoves what is pushable, in units/s. Lower it if crates have no
    /// weight. 0 is off.
    ///
    /// The default is `0.0`.
    float push_speed;
    uint32_t reserved[23];
} VachamTopDownTuning;

/// How a `Runner` moves. The default is in pixels, for a body of radius 16.
typedef struct VachamRunnerTuning {
    /// The speed that running reaches, in units/s. Slopes and boosts can exceed it. Raise it if the game feels slow.
    ///
    /// The default is `540.0`.
    float run_speed;
    /// The limit on speed along the ground, in units/s. Lower it if long hills get too fast to see ahead.
    ///
    /// The default is `2400.0`.
    float max_speed;
    /// How fast running gains speed, in units/s². Raise it if the body cannot start up a hill.
    ///
    /// The default is `500.0`.
    float acceleration;
    /// How fast running the other way loses speed, in units/s². It also holds a standing body on a slope. Raise it
    /// if turning round takes too long.
    ///
    /// The default is `1800.0`.
    float braking;
    /// How fast a body with no input loses speed on level ground, in units/s². Raise it if the body coasts too far.
    ///
    /// The default is `250.0`.
    float friction;
    /// Acceleration in the air, against up, in units/s². Raise it if jumps feel floaty.
    ///
    /// The default is `1500.0`.
    float gravity;
    /// Multiplies gravity along the ground. Raise it if hills make too little difference. Below 1, a body that drops
    /// off a half-pipe's wall comes back faster than it went up.
    ///
    /// The default is `0.35`.
    float slope_gravity;
    /// The speed at which gravity stops adding to a fall, in units/s. Lower it if long falls are too fast to steer.
    ///
    /// The default is `1200.0`.
    float max_fall;
    /// How fast the body is steered in the air, in units/s². Raise it if jumps are hard to aim.
    ///
    /// The default is `700.0`.
    float air_acceleration;
    /// Speed along the ground's normal at take-off, in units/s. Raise it if ledges are out of reach. 0 is off.
    ///
    /// The default is `590.0`.
    float jump_speed;
    /// The share of that speed that a jump keeps when the button is let go. Lower it if taps jump too high.
    ///
    /// The default is `1.0`.
    float jump_cut;
    /// Seconds after running off an edge in which a jump still works. Raise it if jumps at edges are ignored.
    ///
    /// The default is `0.06`.
    float coyote_time;
    /// Seconds for which a press waits for the ground. Raise it if jumps just before landing are ignored.
    ///
    /// The default is `0.08`.
    float jump_buffer;
    /// The share of a platform's or a conveyor's speed that the body keeps as it leaves. Lower it if lifts fling it.
    ///
    /// The default is `1.0`.
    float platform_momentum;
    /// The steepest floor, in radians. Only a floor can be stood on. Lower it if the body stops on hills that it
    /// should slide back down.
    ///
    /// The default is `50f32.to_radians()`.
    float slope_limit;
    /// The least speed for running on what is steeper, in units/s. Below it the body slips down a slope, and falls
    /// off a wall or a ceiling. Raise it if the body creeps round loops.
    ///
    /// The default is `150.0`.
    float wall_run_speed;
    /// The sharpest inside corner that the body runs through, in radians. A sharper one is a wall. Raise it if the
    /// body stops in a coarse loop, and lower it if it runs up a wall at the top of a slope.
    ///
    /// The default is `50f32.to_radians()`.
    float corner_limit;
    /// The sharpest outside corner that the body follows at any speed, in radians. A sharper one is a lip, which
    /// launches it. Lower it if the body clings to crests that it should fly off.
    ///
    /// The default is `50f32.to_radians()`.
    float crest_limit;
    uint32_t reserved[30];
} VachamRunnerTuning;

/// An enemy or a hazard. Start from `vacham_default_target`.
typedef struct VachamTarget {
    /// Its box now.
    struct VachamAabb hitbox;
    /// With `has_previous`, its hitbox on the tick before. Give this if it moves, or one that jumps into the feet
    /// hurts.
    struct VachamAabb previous;
    /// Whether `previous` is used.
    bool has_previous;
    /// Whether landing on it is a stomp. Turn this off for spikes.
    bool stompable;
    /// Whether touching it is safe. Turn this on for a spring or a stunned enemy.
    bool harmless;
    uint32_t cookie;
    uint32_t reserved[6];
} VachamTarget;

/// The outcome of one tick against all targets.
typedef struct VachamVerdict {
    /// At least one target was stomped: call `vacham_platformer_bounce`, once.
    bool bounce;
    /// A target hurts. A tick with a stomp has none.
    bool hurt;
    /// The index of the first target that hurts.
    uint32_t hurt_by;
    uint32_t reserved[6];
} VachamVerdict;

/// What the player asks of a platformer for one tick. Zeroed, nothing is pressed.
typedef struct VachamInput {
    /// From -1 (left) to 1 (right). For a body whose up is along x, 1 is towards +y. A larger value is clamped.
    float run;
    /// From -1 (down) to 1 (up), whichever way up is. A larger value is clamped. It climbs ladders, walls and
    /// ledges, swims and aims a dash; down also lets go of a ledge, and falls fast.
    float climb;
    /// The jump button went down since the last tick.
    bool jump_pressed;
    /// The jump button is down.
    bool jump_held;
    /// Drop through the one-way platform underfoot. If there is one, a jump on the same tick is ignored.
    bool drop_through;
    /// The dash button went down since the last tick.
    bool dash_pressed;
    /// The crouch button is down. On the run, that starts a slide.
    bool crouch;
    /// The button that holds on to walls is down.
    bool grab;
    /// The glide button is down. It may be the jump button.
    bool glide;
    uint32_t reserved[8];
} VachamInput;

/// What happened to a platformer, a falling body or the body of a motor in one tick.
typedef struct VachamFrame {
    /// What it is doing, to choose its animation by.
    enum VachamMoveState state;
    /// That state began on this tick: the event to play a move's sound or effect on.
    bool started;
    /// The body ends the tick standing on something. A rising body never does.
    bool grounded;
    /// It is grounded, and was not on the tick before.
    bool landed;
    /// A jump of any kind began.
    bool jumped;
    /// That jump was one of the tuning's `air_jumps`.
    bool air_jumped;
    /// That jump was from a wall.
    bool wall_jumped;
    /// A dash began.
    bool dashed;
    /// A surface with a `bounce` threw it back.
    bool bounced;
    /// It fell through the air, or landed from a fall. Only such a body can stomp.
    bool falling;
    /// A wall slowed its fall.
    bool wall_sliding;
    /// It ends the tick on a ladder.
    bool climbing;
    /// A wall, or the left or right bound, stopped it. Turn a walking enemy round on this.
    bool blocked;
    /// The downward speed with which it landed, in units/s; 0 unless `landed`.
    float impact_speed;
    /// The y of its feet as the tick began, or their x if its up is along x.
    float previous_bottom;
    /// Its box as the tick began.
    struct VachamAabb previous_bounds;
    /// Its box now.
    struct VachamAabb bounds;
    /// The box round the body's whole path in this tick. Look for targets in it, grown by how far they move in a
    /// tick.
    struct VachamAabb swept_bounds;
    /// Its velocity before any collision changed it, in units/s. At rest, that is a tick of gravity.
    struct VachamVec2 attempted_velocity;
    /// Its velocity now, to begin the next tick with, in units/s.
    struct VachamVec2 velocity;
    /// A solid that it is too deep in to be freed from. It goes no deeper, and can walk out.
    VachamId stuck;
    /// What it stands on.
    struct VachamHit ground;
    /// The wall that stopped it. If none did, a slope too steep to stand on that cut its fall short, or the crate
    /// that it pushes.
    struct VachamHit wall;
    /// The ceiling that stopped its rise.
    struct VachamHit head_bump;
    /// The surface of that ground, or the plain one in the air.
    struct VachamSurface surface;
    /// Judges stomps, hurts and pickups. The controller owns it, and it always judges that controller's last tick.
    const struct VachamJudge *judge;
    uint32_t reserved[32];
} VachamFrame;

/// The bounds of a body along x. Zeroed, there are none.
typedef struct VachamLimits {
    /// With `has_left`, the x that the body's left side never passes.
    float left;
    /// With `has_right`, the x that its right side never passes.
    float right;
    /// Whether `left` is used.
    bool has_left;
    /// Whether `right` is used.
    bool has_right;
    uint32_t reserved[1];
} VachamLimits;

/// What a body does in one tick, in this order. Zeroed, it stands up and goes on at its velocity, with no
/// gravity.
///
/// A run is across the body's up, and a rise along it. Speeds are in units/s.
typedef struct VachamMotorSteps {
    /// With `has_velocity`, a velocity along the world's axes to begin the tick with.
    struct VachamVec2 velocity;
    /// Shrinks the body, which must be a box, to at most this height. With 0 it stands up if there is room.
    float crouch_height;
    /// The running speed to change towards.
    float run_speed;
    /// How fast, in units/s² times the grip of any ground. With 0 the running speed stays.
    float acceleration;
    /// If it is not 0, the speed at which the body starts to rise, whether or not it is on the ground.
    float jump_speed;
    /// The share of the velocity of its platform or conveyor that is added to that jump.
    float platform_momentum;
    /// Multiplies the tuning's gravity. With 0 there is none.
    float gravity_scale;
    /// If it is not 0, the greatest falling speed, in place of the tuning's.
    float max_fall;
    /// A further displacement, along the world's axes, that leaves the velocity as it is.
    struct VachamVec2 shift;
    /// If it is not 0, the greatest speed at which a body on the ground shoves what is pushable.
    float push_speed;
    /// The body's bounds along x. A platformer keeps its own if there are none.
    struct VachamLimits limits;
    /// A collider whose platform moves carry the body until the next tick, or 0.
    VachamId cling_to;
    /// If it is not null, the move's options, all but its up, in place of those that the tuning gives.
    const struct VachamMoveOptions *options;
    /// With `has_state`, what the frame says that the body is doing.
    enum VachamMoveState state;
    /// Whether `state` is used.
    bool has_state;
    /// Whether `velocity` is used.
    bool has_velocity;
    /// Whether the tuning's `held_gravity` and apex hang apply.
    bool jump_held;
    /// Starts a drop if the body stands on a one-way platform. That wins over a jump.
    bool drop_through;
    uint32_t reserved[16];
} VachamMotorSteps;

/// A platformer, as its last tick left it.
typedef struct VachamPlatformerInfo {
    /// The collider that it moves.
    VachamId body;
    /// In units/s, along the world's axes.
    struct VachamVec2 velocity;
    /// Its bounds along x.
    struct VachamLimits limits;
    /// The triggers on these layers are ladders. The tuning needs a `climb_speed` too.
    uint32_t ladders;
    /// The triggers on these layers are water. The tuning needs a `swim_speed` too.
    uint32_t water;
    /// What it was doing as the last tick ended.
    enum VachamMoveState state;
    /// The way that it last ran, dashed or held on: -1 or 1, with the sign of the input's `run`.
    float facing;
    /// How many more jumps it can make before it must land.
    uint32_t air_jumps_left;
    /// How many more dashes it can make before it must land.
    uint32_t dashes_left;
    /// For how many more seconds it can climb walls before it must land.
    float stamina;
    /// Whether the last tick ended on the ground.
    bool grounded;
    /// Whether the last tick ended on a ladder.
    bool climbing;
    /// Whether the last tick ended with the body shrunk to the tuning's `crouch_height`.
    bool crouched;
    /// Whether a press of the dash button would start a dash now.
    bool can_dash;
    uint32_t reserved[16];
} VachamPlatformerInfo;

/// A falling body, as its last tick left it.
typedef struct VachamFallingBodyInfo {
    /// The collider that it moves.
    VachamId body;
    /// In units/s, along the world's axes.
    struct VachamVec2 velocity;
    /// Its bounds along x.
    struct VachamLimits limits;
    /// Whether the last tick ended on the ground.
    bool grounded;
    uint32_t reserved[7];
} VachamFallingBodyInfo;

/// What the player asks of a runner for one tick. Zeroed, nothing is pressed.
typedef struct VachamRunnerInput {
    /// From -1 to 1, and clamped to that. 1 is the body's own right, so holding it goes all the way round a loop.
    float run;
    /// The jump button went down since the last tick.
    bool jump_pressed;
    /// The jump button is down.
    bool jump_held;
    /// Drop through the one-way platform underfoot. If there is one, a jump on the same tick is ignored.
    bool drop_through;
    uint32_t reserved[6];
} VachamRunnerInput;

/// What happened to a `Runner` in one tick.
typedef struct VachamRunnerFrame {
    /// The body ends the tick on a surface, which may be a wall or a ceiling.
    bool grounded;
    /// It is grounded, and was in the air on the tick before.
    bool landed;
    /// A jump began.
    bool jumped;
    /// It is too slow for a slope past the limit, and slides with no steering.
    bool slipping;
    /// It became too slow for a wall or a ceiling, and let go.
    bool fell_off;
    /// Its speed into the surface as it landed, in units/s; 0 unless `landed`.
    float impact_speed;
    /// The surface's angle, in radians from +x towards +y, from -π to π: the rotation to give a sprite. It is 0 on
    /// a level floor. In the air it is that of a floor at right angles to up.
    float angle;
    /// Its speed along the ground, in units/s, positive to its own right; 0 in the air.
    float speed;
    /// Its velocity, in units/s. On the ground, that leaves out the ground's own.
    struct VachamVec2 velocity;
    /// How far it moved in this tick.
    struct VachamVec2 moved;
    /// Its box now.
    struct VachamAabb bounds;
    /// The solid that it is in, and could not be freed from.
    VachamId stuck;
    /// The surface that it is on.
    struct VachamHit ground;
    /// What it ran or flew into, other than ground.
    struct VachamHit wall;
    uint32_t reserved[24];
} VachamRunnerFrame;

/// A runner, as its last tick left it.
typedef struct VachamRunnerInfo {
    /// The collider that it moves, which must be a circle.
    VachamId body;
    /// Along the ground, in units/s, positive to the body's own right. In the air it is 0.
    float speed;
    /// In units/s, as of the last tick or launch. On the ground, it leaves out the ground's own velocity.
    struct VachamVec2 velocity;
    /// Whether the last tick ended on a surface.
    bool grounded;
    uint32_t reserved[10];
} VachamRunnerInfo;

/// What the player asks of a top-down hero for one tick. Zeroed, nothing is pressed.
typedef struct VachamTopDownInput {
    /// Where to walk, along the world's axes. A length above 1 counts as 1, so diagonals are no faster.
    struct VachamVec2 direction;
    /// The dash button went down since the last tick.
    bool dash_pressed;
    uint32_t reserved[5];
} VachamTopDownInput;

/// What happened to a `TopDown` in one tick.
typedef struct VachamTopDownFrame {
    /// What it is doing: idle, running, pushing, dashing or knocked back.
    enum VachamMoveState state;
    /// That state began on this tick.
    bool started;
    /// A dash began.
    bool dashed;
    /// It moved in a dash.
    bool dashing;
    /// It moved in a knock-back, and could not steer.
    bool knocked_back;
    /// A wall with a `bounce` threw it back.
    bool bounced;
    /// How far the body moved in this tick.
    struct VachamVec2 moved;
    /// Its box now.
    struct VachamAabb bounds;
    /// A solid that it is too deep in to be freed from. It goes no deeper, and can walk out.
    VachamId stuck;
    /// A wall that it ran into.
    struct VachamHit wall;
    /// The surface of the floor on which it began the tick.
    struct VachamSurface surface;
    uint32_t reserved[24];
} VachamTopDownFrame;

/// A top-down hero, as its last tick left it.
typedef struct VachamTopDownInfo {
    /// The collider that it moves.
    VachamId body;
    /// In units/s, along the world's axes.
    struct VachamVec2 velocity;
    /// The unit direction in which it last steered. A dash with no direction goes this way.
    struct VachamVec2 facing;
    /// Whether a press of the dash button would start a dash now.
    bool can_dash;
    uint32_t reserved[9];
} VachamTopDownInfo;

/// Lives, shield and safety, as they are now.
typedef struct VachamHealthInfo {
    /// Lives left. At 0 the character is dead.
    uint32_t lives;
    /// Seconds for which hits are still ignored. Use it to make the sprite blink.
    float safe_time_left;
    /// Whether the next hit costs the shield in place of a life.
    bool shield;
    /// Whether a hit would be ignored because the last one was so recent.
    bool safe;
    /// Whether no life is left.
    bool dead;
    uint32_t reserved[5];
} VachamHealthInfo;

/// A motor, as its last tick left it.
typedef struct VachamMotorInfo {
    /// What the body was doing as the last tick ended.
    enum VachamMoveState state;
    /// Whether the last tick ended on the ground.
    bool grounded;
    /// Whether the last tick ended with the body shrunk to the steps' `crouch_height`.
    bool crouched;
    uint32_t reserved[14];
} VachamMotorInfo;

/// A circle in a crowd. Start from `vacham_default_agent`, or give it a mass.
typedef struct VachamAgent {
    /// Its centre.
    struct VachamVec2 position;
    /// In world units.
    float radius;
    /// How hard it is to push, above 0. Of two that overlap, each gives way by the other's share of their total
    /// mass.
    float mass;
    /// Agents of one group do not push each other; 0 is no group.
    uint32_t group;
    /// A fixed agent is never pushed, and pushes others by the whole overlap.
    bool fixed;
    uint32_t reserved[2];
} VachamAgent;

/// Where to search a crowd, and which agents count. An agent must pass every option that is set. Zeroed, none
/// is.
typedef struct VachamNear {
    /// Where to search from.
    struct VachamVec2 point;
    /// With `has_within`, only agents whose centre is less than this far from the point.
    float within;
    /// With `has_overlapping`, only agents whose circle overlaps the one of this radius round the point.
    float overlapping;
    /// With `has_ignore`, skips the agent with this index.
    uint32_t ignore;
    /// Skips the agents of this group. 0 skips nobody.
    uint32_t ignore_group;
    /// Whether `within` is used.
    bool has_within;
    /// Whether `overlapping` is used.
    bool has_overlapping;
    /// Whether `ignore` is used.
    bool has_ignore;
    uint32_t reserved[5];
} VachamNear;

/// An agent that a search found.
typedef struct VachamNeighbor {
    /// The agent's index in the input of the latest rebuild.
    uint32_t index;
    /// From the search's point to the agent's centre, in world units.
    float distance;
    uint32_t reserved[2];
} VachamNeighbor;

/// A custom property or field. What its type does not use is 0 or empty.
typedef struct VachamProperty {
    /// A whole number or a tick box.
    int64_t integer;
    /// A number of either kind.
    double number;
    /// A point.
    struct VachamVec2 point;
    /// Its name.
    const char *name;
    /// Text or a reference.
    const char *text;
    /// The first of its members.
    const struct VachamProperty *members;
    /// How many it has.
    size_t member_count;
    /// What it holds.
    enum VachamPropertyType property_type;
    uint32_t reserved[3];
} VachamProperty;

/// Properties that the library owns, in order of name.
typedef struct VachamPropertyList {
    /// The first of them.
    const struct VachamProperty *items;
    /// How many there are.
    size_t count;
} VachamPropertyList;

/// Points that the library owns.
typedef struct VachamPointList {
    /// The first of them.
    const struct VachamVec2 *items;
    /// How many there are.
    size_t count;
} VachamPointList;

/// One shape of an object, in place.
typedef struct VachamObjectShape {
    /// The points of a polygon or a polyline.
    struct VachamPointList points;
    /// The smallest upright box that holds it.
    struct VachamAabb bounds;
    /// What it is.
    enum VachamObjectShapeType shape_type;
    uint32_t reserved[5];
} VachamObjectShape;

/// Shapes that the library owns.
typedef struct VachamObjectShapeList {
    /// The first of them.
    const struct VachamObjectShape *items;
    /// How many there are.
    size_t count;
} VachamObjectShapeList;

/// A Tiled object, an LDtk entity, or a cell that holds a thing such as a coin. No string is null.
typedef struct VachamObject {
    /// What a reference calls it: Tiled's id or LDtk's iid. A cell has none.
    const char *id;
    /// Its name, if it has one.
    const char *name;
    /// Its class, its tile's class, or its entity's identifier.
    const char *class_name;
    /// Its layer's name, after those of the layer's groups, with `/` between them.
    const char *layer;
    /// For `VACHAM_ROLE_CUSTOM`, the name of the role.
    const char *custom_role;
    /// What it collides with, or without a role its outline. Only a solid, one-way, hazard or ladder has several.
    struct VachamObjectShapeList shapes;
    /// For a moving platform or an enemy, the places for its collider to visit, starting where it stands. It comes
    /// from a property that holds points or refers to a line, or from a line that starts on a platform.
    struct VachamPointList route;
    /// Its own properties, and those of its template, its tile and its class.
    struct VachamPropertyList properties;
    /// Once it is loaded, a collider for each shape. An object without a role has none, and nor has a spawn.
    struct VachamIdList colliders;
    /// Its box as the editor shows it. A point has no size.
    struct VachamAabb bounds;
    /// With `has_role`, what it is for.
    enum VachamRole role;
    /// Whether any rule says what it is for.
    bool has_role;
    /// Whether it blocks from above only, as a moving platform may.
    bool one_way;
    uint32_t reserved[16];
} VachamObject;

/// Objects that the library owns, in the file's order.
typedef struct VachamObjectList {
    /// The first of them.
    const struct VachamObject *items;
    /// How many there are.
    size_t count;
} VachamObjectList;

/// A Tiled map or one of an LDtk project's levels, in the file's pixels, with y down from its top left corner.
typedef struct VachamLevel {
    /// An LDtk level's identifier, or a Tiled map's file name without its ending.
    const char *name;
    /// The world that it belongs to, in an LDtk project of several, or empty.
    const char *world;
    /// A map's properties, or a level's fields.
    struct VachamPropertyList properties;
    /// Every object, with a role or without, in the file's order.
    struct VachamObjectList objects;
    /// Where its top left corner is in its world's layout.
    struct VachamVec2 position;
    /// From the origin to its size, or for an infinite map round everything in it.
    struct VachamAabb bounds;
    /// The size of a map's cells, or of those of a level's first IntGrid layer.
    struct VachamVec2 tile_size;
    /// With `has_spawn`, the box where the player starts. A point has no size.
    struct VachamAabb spawn;
    /// Its storey in its world's layout. Levels at different depths may overlap.
    int32_t depth;
    /// The layers of the custom roles that are water, for `vacham_platformer_set_water`.
    uint32_t water;
    /// Whether it has a spawn.
    bool has_spawn;
    /// Whether anything is solid or one-way. A moving platform alone does not make a level.
    bool has_solids;
    uint32_t reserved[17];
} VachamLevel;

/// Levels that a project owns, in the file's order.
typedef struct VachamLevelList {
    /// The first of them.
    const struct VachamLevel *items;
    /// How many there are.
    size_t count;
} VachamLevelList;

/// Strings that the library owns, in UTF-8.
typedef struct VachamTextList {
    /// The first of them.
    const char *const *items;
    /// How many there are.
    size_t count;
} VachamTextList;

/// What a project holds. All of it lasts as long as the project.
typedef struct VachamProjectInfo {
    /// Its levels. There is at least one.
    struct VachamLevelList levels;
    /// The index of the first level with a spawn, or else of the first with anything solid, or else 0.
    size_t start_level;
    /// What was guessed or left out and may be wrong, each with its likeliest cure. Print them.
    struct VachamTextList warnings;
    /// Every file that was read, its own first. Watch them all to reload on a save.
    struct VachamTextList files;
    uint32_t reserved[16];
} VachamProjectInfo;

/// Where and how a level goes into a world. Start from `vacham_default_load_options`, which is also what null
/// means.
typedef struct VachamLoadOptions {
    /// World units for each pixel. For a world in tiles of 16 pixels, pass `1.0 / 16.0`.
    float scale;
    /// Where the level's top left corner goes, in world units. In a y-up world it is the bottom left corner. For an
    /// infinite map it is the map's origin.
    struct VachamVec2 at;
    /// By `VachamRole`, the layers to put its colliders on, or 0 for its own.
    uint32_t layers[16];
    /// Moves the level to its position in its world, whose origin is then `at`. Turn it on if levels loaded together
    /// lie on top of one another.
    bool in_layout;
    /// Loads a level in which nothing is solid. Otherwise that is an error, as it mostly means that a rule is
    /// missing.
    bool allow_empty;
    uint32_t reserved[12];
} VachamLoadOptions;

/// One of a loaded level's colliders.
typedef struct VachamLevelCollider {
    /// The collider, or 0 if the one that was asked about is not this level's.
    VachamId id;
    /// The object that it was made for, or null.
    const struct VachamObject *object;
    /// For `VACHAM_ROLE_CUSTOM`, the name of the role; else empty.
    const char *custom_role;
    /// What it is for.
    enum VachamRole role;
    uint32_t reserved[5];
} VachamLevelCollider;

/// Colliders that a loaded level owns, in id order.
typedef struct VachamLevelColliderList {
    /// The first of them.
    const struct VachamLevelCollider *items;
    /// How many there are.
    size_t count;
} VachamLevelColliderList;

/// A level as it was put into a world, in that world's units. All of it lasts as long as the loaded level.
typedef struct VachamLoadedInfo {
    /// Every object, each with its colliders.
    struct VachamObjectList objects;
    /// Every collider that was inserted.
    struct VachamLevelColliderList colliders;
    /// The level's box.
    struct VachamAabb bounds;
    /// With `has_spawn`, the box where the player starts. A point has no size.
    struct VachamAabb spawn;
    /// Whether it has a spawn.
    bool has_spawn;
    /// What was guessed or left out in this level and may be wrong, each with its likeliest cure.
    struct VachamTextList warnings;
    uint32_t reserved[16];
} VachamLoadedInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/// Why this thread's last refused call was refused, in UTF-8. It is never null, and lasts until the next one is.
const char *vacham_last_error(void);

/// Given `VACHAM_ABI_MAJOR` and `VACHAM_ABI_MINOR`, refuses a library that cannot serve the program. Call it
/// once if you load the shared library.
enum VachamStatus vacham_check_abi(uint32_t major, uint32_t minor);

/// The library's release, such as `0.1.0`. Peers that compare checksums need the same one.
const char *vacham_version(void);

/// Frees it. Null is allowed.
void vacham_shape_destroy(struct VachamShape *object);

/// Makes a box of this full width and height, which turns with its collider.
enum VachamStatus vacham_shape_rect(float size_x, float size_y, struct VachamShape **out);

/// A circle. Under an uneven scale it takes the greater factor.
enum VachamStatus vacham_shape_circle(float radius, struct VachamShape **out);

/// All points within `radius` of the segment between two centres. Under an uneven scale the radius takes the
/// greater factor.
///
/// With equal centres it is a circle, and with no radius a line.
enum VachamStatus vacham_shape_capsule(float from_x,
                                       float from_y,
                                       float to_x,
                                       float to_y,
                                       float radius,
                                       struct VachamShape **out);

/// A polygon of up to 65,536 points. It may be concave and wound either way, and may repeat points. It may not
/// cross itself.
enum VachamStatus vacham_shape_polygon(const struct VachamVec2 *points, size_t points_count, struct VachamShape **out);

/// An open line of up to 65,536 points. It has no inside, and stops things from both sides.
enum VachamStatus vacham_shape_polyline(const struct VachamVec2 *points, size_t points_count, struct VachamShape **out);

/// A slice of a circle, such as a cone of sight. Its tip is at the origin, and it opens `angle` radians wide
/// about +x.
///
/// Its arc is made of straight edges, which fall short of the radius by less than one part in 4096.
enum VachamStatus vacham_shape_sector(float radius, float angle, struct VachamShape **out);

/// The smallest upright box that holds it at this position and rotation.
enum VachamStatus vacham_shape_bounds(const struct VachamShape *shape,
                                      float position_x,
                                      float position_y,
                                      float rotation,
                                      struct VachamAabb *out);

/// What it is.
enum VachamStatus vacham_shape_info(const struct VachamShape *shape, struct VachamShapeInfo *out);

/// Lists the points of a polygon or a polyline, without repeats. Other shapes have none.
enum VachamStatus vacham_shape_points(const struct VachamShape *shape,
                                      struct VachamVec2 *points,
                                      size_t points_capacity,
                                      size_t *points_count);

/// A slope limit of 50 degrees, and nothing else.
struct VachamMoveOptions vacham_default_move_options(void);

/// Plain ground: still, with a grip of 1, no bounce, and kind 0.
struct VachamSurface vacham_default_surface(void);

/// Frees it. Null is allowed.
void vacham_tilemap_destroy(struct VachamTilemap *object);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_tilemap_clone(const struct VachamTilemap *tilemap, struct VachamTilemap **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_tilemap_copy_from(struct VachamTilemap *tilemap, const struct VachamTilemap *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_tilemap_to_bytes(const struct VachamTilemap *tilemap,
                                          uint8_t *bytes,
                                          size_t bytes_capacity,
                                          size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_tilemap_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamTilemap **out);

/// Makes an empty map.
enum VachamStatus vacham_tilemap_create(uint32_t columns,
                                        uint32_t rows,
                                        float tile_size_x,
                                        float tile_size_y,
                                        struct VachamTilemap **out);

/// Puts a tile in a cell. In a world, use `vacham_world_set_tile`.
enum VachamStatus vacham_tilemap_set(struct VachamTilemap *tilemap,
                                     uint32_t column,
                                     uint32_t row,
                                     const struct VachamTile *tile);

/// Sets every cell. `cells` has an index into `palette` for each cell, row after row.
enum VachamStatus vacham_tilemap_set_all(struct VachamTilemap *tilemap,
                                         const uint16_t *cells,
                                         size_t cells_count,
                                         const struct VachamTile *palette,
                                         size_t palette_count);

/// The tile in a cell.
enum VachamStatus vacham_tilemap_get(const struct VachamTilemap *tilemap,
                                     uint32_t column,
                                     uint32_t row,
                                     struct VachamTile *out);

/// Its size.
enum VachamStatus vacham_tilemap_info(const struct VachamTilemap *tilemap, struct VachamTilemapInfo *out);

/// Makes a tile of one or more polygons, for this map and its copies. `lengths` says how many of the points each
/// polygon has. Points are fractions of the cell from 0 to 1, along +x and +y.
enum VachamStatus vacham_tilemap_add_shape(struct VachamTilemap *tilemap,
                                           const struct VachamVec2 *points,
                                           size_t points_count,
                                           const uint32_t *lengths,
                                           size_t lengths_count,
                                           struct VachamTile *out);

/// Gives a surface to every tile of this kind. Null takes it away, and those tiles then have their collider's.
enum VachamStatus vacham_tilemap_set_surface(struct VachamTilemap *tilemap,
                                             uint16_t tile_kind,
                                             const struct VachamSurface *surface);

/// The surface that was given to tiles of this kind, or the plain one.
enum VachamStatus vacham_tilemap_surface(const struct VachamTilemap *tilemap,
                                         uint16_t tile_kind,
                                         struct VachamSurface *out);

/// Moves a box against this map alone, with the map at the origin. Hits name their cell, and no collider.
enum VachamStatus vacham_tilemap_move_box(const struct VachamTilemap *tilemap,
                                          const struct VachamAabb *bounds,
                                          float delta_x,
                                          float delta_y,
                                          const struct VachamMoveOptions *options,
                                          bool y_up,
                                          struct VachamMovement *out);

/// A solid, enabled box of no size at the origin, with a `layer` of 1 and every bit in its `mask`.
struct VachamColliderDef vacham_default_collider_def(void);

/// Adds a collider. Queries and moves see it at once, and it raises events from the next step.
enum VachamStatus vacham_world_insert(struct VachamWorld *world, const struct VachamColliderDef *def, VachamId *out);

/// Changes everything about a collider at once, its shape too. It keeps its id and its children, and an overlap
/// that goes on raises no new enter.
enum VachamStatus vacham_world_replace(struct VachamWorld *world, VachamId id, const struct VachamColliderDef *def);

/// Removes a collider and its descendants. At the next step, whatever they overlapped gets its exit.
enum VachamStatus vacham_world_remove(struct VachamWorld *world, VachamId id);

/// Teleports it: nothing blocks it, and a swept collider meets nothing on the way.
///
/// The position is relative to its parent. Setting the one that it has changes nothing.
enum VachamStatus vacham_world_set_position(struct VachamWorld *world, VachamId id, float position_x, float position_y);

/// Moves it by `delta`, in world space. Nothing blocks it, but a swept collider meets what is on the way.
enum VachamStatus vacham_world_translate(struct VachamWorld *world, VachamId id, float delta_x, float delta_y);

/// `vacham_world_translate`, to exactly this position, which is relative to its parent.
enum VachamStatus vacham_world_translate_to(struct VachamWorld *world, VachamId id, float position_x, float position_y);

/// Sets its rotation. A swept collider meets nothing on the way: see `vacham_world_rotate`.
enum VachamStatus vacham_world_set_rotation(struct VachamWorld *world, VachamId id, float rotation);

/// Turns it about its position by `angle` radians. Nothing blocks it, but a swept collider meets what its arc
/// passes.
///
/// So do its swept descendants. It is to `vacham_world_set_rotation` as `vacham_world_translate` is to
/// `vacham_world_set_position`.
enum VachamStatus vacham_world_rotate(struct VachamWorld *world, VachamId id, float angle);

/// `vacham_world_rotate`, the short way round to exactly this rotation, which is relative to its parent.
enum VachamStatus vacham_world_rotate_to(struct VachamWorld *world, VachamId id, float rotation);

/// Sets a box's full width and height, or a circle's diameter on both axes. Its centre stays where it is.
enum VachamStatus vacham_world_set_size(struct VachamWorld *world, VachamId id, float size_x, float size_y);

/// Sets a circle's radius.
enum VachamStatus vacham_world_set_radius(struct VachamWorld *world, VachamId id, float radius);

/// Sets its offset.
enum VachamStatus vacham_world_set_offset(struct VachamWorld *world, VachamId id, float offset_x, float offset_y);

/// Sets its scale.
enum VachamStatus vacham_world_set_scale(struct VachamWorld *world, VachamId id, float scale_x, float scale_y);

/// Sets the layers that it is on.
enum VachamStatus vacham_world_set_layer(struct VachamWorld *world, VachamId id, uint32_t layer);

/// Sets the layers that it collides with.
enum VachamStatus vacham_world_set_mask(struct VachamWorld *world, VachamId id, uint32_t mask);

/// Sets the number that its events carry.
enum VachamStatus vacham_world_set_user_data(struct VachamWorld *world, VachamId id, uint64_t user_data);

/// Sets the side from which it stops things while it is one-way.
enum VachamStatus vacham_world_set_facing(struct VachamWorld *world, VachamId id, enum VachamFacing facing);

/// Sets whether it is enabled. Its children stay as they are.
enum VachamStatus vacham_world_set_enabled(struct VachamWorld *world, VachamId id, bool enabled);

/// Sets whether it is a trigger. A sensor that is made solid is a sensor no more.
enum VachamStatus vacham_world_set_trigger(struct VachamWorld *world, VachamId id, bool trigger);

/// Sets whether it is a sensor, which also makes it a trigger.
enum VachamStatus vacham_world_set_sensor(struct VachamWorld *world, VachamId id, bool sensor);

/// Sets whether it is one-way.
enum VachamStatus vacham_world_set_one_way(struct VachamWorld *world, VachamId id, bool one_way);

/// Sets whether it is swept.
enum VachamStatus vacham_world_set_swept(struct VachamWorld *world, VachamId id, bool swept);

/// Sets whether it is a rider.
enum VachamStatus vacham_world_set_rider(struct VachamWorld *world, VachamId id, bool rider);

/// Sets whether it is a raft.
enum VachamStatus vacham_world_set_raft(struct VachamWorld *world, VachamId id, bool raft);

/// Sets whether it is pushable.
enum VachamStatus vacham_world_set_pushable(struct VachamWorld *world, VachamId id, bool pushable);

/// Sets whether it ignores its family.
enum VachamStatus vacham_world_set_ignore_family(struct VachamWorld *world, VachamId id, bool ignore_family);

/// Until its own next move or a teleport, platform moves of `holder` carry this rider as if it stood there.
///
/// Use it for ladders, ropes and ledges. `holder` may be a trigger.
enum VachamStatus vacham_world_cling_to(struct VachamWorld *world, VachamId id, VachamId holder);

/// Gives it another parent, or with 0 none. It keeps its position, which is then relative to the new parent.
enum VachamStatus vacham_world_set_parent(struct VachamWorld *world, VachamId id, VachamId parent);

/// Gives it another shape, and keeps all else. A tilemap is refused.
///
/// Every `Shape` turns with the collider, so an upright box that is given `vacham_shape_rect` turns from then
/// on.
enum VachamStatus vacham_world_set_shape(struct VachamWorld *world, VachamId id, const struct VachamShape *shape);

/// Sets its grip, bounce and conveyor velocity.
enum VachamStatus vacham_world_set_surface(struct VachamWorld *world, VachamId id, const struct VachamSurface *surface);

/// Puts a tile in a cell of a tilemap collider.
enum VachamStatus vacham_world_set_tile(struct VachamWorld *world,
                                        VachamId id,
                                        uint32_t column,
                                        uint32_t row,
                                        const struct VachamTile *tile);

/// Gives a surface to every tile of this kind in a tilemap collider. Null takes it away.
enum VachamStatus vacham_world_set_tile_surface(struct VachamWorld *world,
                                                VachamId id,
                                                uint16_t tile_kind,
                                                const struct VachamSurface *surface);

/// Sets whether two colliders ignore each other: they neither block nor raise events, whatever their masks.
///
/// It lasts until either is removed, and does not cover their children. If they overlapped at the last step,
/// they get their exits at the next.
enum VachamStatus vacham_world_ignore_pair(struct VachamWorld *world, VachamId a, VachamId b, bool ignore);

/// All about a collider.
enum VachamStatus vacham_world_collider(const struct VachamWorld *world, VachamId id, struct VachamColliderInfo *out);

/// Its position, relative to its parent if it has one.
enum VachamStatus vacham_world_position(const struct VachamWorld *world, VachamId id, struct VachamVec2 *out);

/// Its position in world space, without its offset.
enum VachamStatus vacham_world_world_position(const struct VachamWorld *world, VachamId id, struct VachamVec2 *out);

/// The smallest upright box that holds it, in world space.
enum VachamStatus vacham_world_bounds(const struct VachamWorld *world, VachamId id, struct VachamAabb *out);

/// The number that the game gave it.
enum VachamStatus vacham_world_user_data(const struct VachamWorld *world, VachamId id, uint64_t *out);

/// Lists its children in `found`, in id order.
enum VachamStatus vacham_world_children(const struct VachamWorld *world,
                                        VachamId id,
                                        VachamId *found,
                                        size_t found_capacity,
                                        size_t *found_count);

/// Whether `vacham_world_ignore_pair` keeps two colliders apart.
enum VachamStatus vacham_world_ignores_pair(const struct VachamWorld *world, VachamId a, VachamId b, bool *out);

/// Makes a copy of its shape, before any scale or rotation. A tilemap is refused.
enum VachamStatus vacham_world_shape(const struct VachamWorld *world, VachamId id, struct VachamShape **out);

/// Makes a copy of a tilemap collider's tiles.
enum VachamStatus vacham_world_tilemap(const struct VachamWorld *world, VachamId id, struct VachamTilemap **out);

/// The tile in a cell of a tilemap collider.
enum VachamStatus vacham_world_tile(const struct VachamWorld *world,
                                    VachamId id,
                                    uint32_t column,
                                    uint32_t row,
                                    struct VachamTile *out);

/// The surface of what was hit: that of the tile's kind, or else the collider's. It is plain if the collider is
/// gone.
enum VachamStatus vacham_world_surface_at(const struct VachamWorld *world,
                                          const struct VachamHit *hit,
                                          struct VachamSurface *out);

/// `vacham_world_set_position` for each id. One that would take a child beyond ±1e9 is not made.
enum VachamStatus vacham_world_set_positions(struct VachamWorld *world,
                                             const VachamId *ids,
                                             size_t ids_count,
                                             const struct VachamVec2 *positions,
                                             size_t positions_count);

/// `vacham_world_translate` for each id. One that would end beyond ±1e9 is not made.
enum VachamStatus vacham_world_translate_batch(struct VachamWorld *world,
                                               const VachamId *ids,
                                               size_t ids_count,
                                               const struct VachamVec2 *deltas,
                                               size_t deltas_count);

/// `vacham_world_position` for each id.
enum VachamStatus vacham_world_positions(const struct VachamWorld *world,
                                         const VachamId *ids,
                                         size_t ids_count,
                                         struct VachamVec2 *positions,
                                         size_t positions_capacity,
                                         size_t *positions_count);

/// `vacham_world_world_position` for each id.
enum VachamStatus vacham_world_world_positions(const struct VachamWorld *world,
                                               const VachamId *ids,
                                               size_t ids_count,
                                               struct VachamVec2 *positions,
                                               size_t positions_capacity,
                                               size_t *positions_count);

/// `vacham_world_bounds` for each id.
enum VachamStatus vacham_world_bounds_batch(const struct VachamWorld *world,
                                            const VachamId *ids,
                                            size_t ids_count,
                                            struct VachamAabb *bounds,
                                            size_t bounds_capacity,
                                            size_t *bounds_count);

/// `vacham_world_move_with` for each id, in order, with a movement for each. One that would end beyond ±1e9 is
/// not made.
///
/// A library built with `parallel` shares a large batch among threads, with the same results.
enum VachamStatus vacham_world_move_batch(struct VachamWorld *world,
                                          const VachamId *ids,
                                          size_t ids_count,
                                          const struct VachamVec2 *deltas,
                                          size_t deltas_count,
                                          const struct VachamMoveOptions *options,
                                          struct VachamMovement *movements,
                                          size_t movements_capacity,
                                          size_t *movements_count);

/// Glides each collider by its push, in order, so that a crowd presses on walls without entering them.
///
/// Keep the agents out of each other's masks, or they block each other too. A bad entry refuses them all, and a
/// glide that turns out to end beyond ±1e9 is not made.
enum VachamStatus vacham_world_apply_pushes(struct VachamWorld *world,
                                            const VachamId *ids,
                                            size_t ids_count,
                                            const struct VachamVec2 *pushes,
                                            size_t pushes_count);

/// Finds the overlaps that began, went on and ended since the last step. Call it once a tick.
enum VachamStatus vacham_world_step(struct VachamWorld *world);

/// The last step's events of one phase. They last until the next step, whatever else is done to the world.
///
/// So an earlier event may have removed either side of a later one, which `vacham_world_contains` tells.
enum VachamStatus vacham_world_events(struct VachamWorld *world, enum VachamPhase phase, struct VachamEventList *out);

/// Sets whether later steps keep the details of their events. A new world, a clone too, spends nothing on them.
enum VachamStatus vacham_world_keep_event_details(struct VachamWorld *world, bool keep);

/// The details of `vacham_world_events`, in the same order, and for as long.
enum VachamStatus vacham_world_event_details(struct VachamWorld *world,
                                             enum VachamPhase phase,
                                             struct VachamEventDetailsList *out);

/// Lists in `found`, in id order, what a collider overlaps now, by the same rules as events. It needs no step.
enum VachamStatus vacham_world_overlapping(const struct VachamWorld *world,
                                           VachamId id,
                                           VachamId *found,
                                           size_t found_capacity,
                                           size_t *found_count);

/// Moves a collider by `delta` in world space, along x and then along y, stopping flush at solids on each.
///
/// It walks up slopes, slides down what is too steep, and passes through triggers, its own descendants and
/// whatever it is already stuck in. Any shape moves as its bounding box; obstacles have their true shape.
///
/// This is the kinematic move for platformers. Godot's call of the same name is closer to `vacham_world_glide`.
enum VachamStatus vacham_world_move_and_slide(struct VachamWorld *world,
                                              VachamId id,
                                              float delta_x,
                                              float delta_y,
                                              struct VachamMovement *out);

/// `vacham_world_move_and_slide`, with options.
enum VachamStatus vacham_world_move_with(struct VachamWorld *world,
                                         VachamId id,
                                         float delta_x,
                                         float delta_y,
                                         const struct VachamMoveOptions *options,
                                         struct VachamMovement *out);

/// `vacham_world_move_with`, listing in `hits` every collider and tile that it met, in order and once each.
///
/// That includes slopes that it went along. If several things stop it together, such as two blocks overhead, all
/// are listed.
enum VachamStatus vacham_world_move_and_collect(struct VachamWorld *world,
                                                VachamId id,
                                                float delta_x,
                                                float delta_y,
                                                const struct VachamMoveOptions *options,
                                                struct VachamCollected *out);

/// What `vacham_world_move_with` would return. It moves nothing.
enum VachamStatus vacham_world_dry_run(const struct VachamWorld *world,
                                       VachamId id,
                                       float delta_x,
                                       float delta_y,
                                       const struct VachamMoveOptions *options,
                                       struct VachamMovement *out);

/// Moves a collider, as its true shape, straight along `delta`, and slides it along what it meets. It is for
/// top-down games.
///
/// `hit_x` and `hit_y` are the last surfaces met that face mostly along x and mostly along y. In a sharp wedge
/// they are its two sides.
enum VachamStatus vacham_world_glide(struct VachamWorld *world,
                                     VachamId id,
                                     float delta_x,
                                     float delta_y,
                                     struct VachamMovement *out);

/// `vacham_world_glide`, with options. Those for snapping, steps, ceilings and one-way platforms do not apply.
enum VachamStatus vacham_world_glide_with(struct VachamWorld *world,
                                          VachamId id,
                                          float delta_x,
                                          float delta_y,
                                          const struct VachamMoveOptions *options,
                                          struct VachamMovement *out);

/// `vacham_world_glide_with`, listing in `hits` every collider and tile that it met, in order and once each.
enum VachamStatus vacham_world_glide_and_collect(struct VachamWorld *world,
                                                 VachamId id,
                                                 float delta_x,
                                                 float delta_y,
                                                 const struct VachamMoveOptions *options,
                                                 struct VachamCollected *out);

/// Turns a collider about its position by up to `angle` radians, until a solid stops it. Returns how far it
/// turned.
///
/// It is for cars. Of the options, only `with_children` applies.
enum VachamStatus vacham_world_turn(struct VachamWorld *world,
                                    VachamId id,
                                    float angle,
                                    const struct VachamMoveOptions *options,
                                    float *out);

/// Parts two colliders that overlap by the shortest way, whatever their masks and flags. Returns how far each
/// went.
///
/// `a` goes `share` of the way, from 0 to 1, and `b` the rest. If a wall stops one of them, the other makes up
/// the distance.
enum VachamStatus vacham_world_separate(struct VachamWorld *world,
                                        VachamId a,
                                        VachamId b,
                                        float share,
                                        struct VachamSeparation *out);

/// `vacham_world_separate`, along one line only, as a fighting game's pushboxes are.
///
/// They keep the order that their centres have along `axis`. If those are level, `a` goes against `axis`.
enum VachamStatus vacham_world_separate_along(struct VachamWorld *world,
                                              VachamId a,
                                              VachamId b,
                                              float axis_x,
                                              float axis_y,
                                              float share,
                                              struct VachamSeparation *out);

/// Frees a collider from the solids that it is in by the shortest way, if there is room within 16 times its
/// longer side.
enum VachamStatus vacham_world_push_out(struct VachamWorld *world, VachamId id, struct VachamFreed *out);

/// `vacham_world_push_out`, going no farther than `reach`. It may cost as much as all that is within that.
enum VachamStatus vacham_world_push_out_within(struct VachamWorld *world,
                                               VachamId id,
                                               float reach,
                                               struct VachamFreed *out);

/// Lists in `outlines`, in id order, the shapes of every collider and tile in `view`, disabled ones too.
///
/// A polygon's edges come all together and in order, each starting where the last ended, so they can be filled.
enum VachamStatus vacham_world_outlines(const struct VachamWorld *world,
                                        const struct VachamAabb *view,
                                        struct VachamOutline *outlines,
                                        size_t outlines_capacity,
                                        size_t *outlines_count);

/// Moves a platform by `delta`, along x and then along y. Its descendants are part of it, and nothing blocks it.
///
/// It carries the riders that stand on it and pushes those in its way, masks permitting. One that a wall scrapes
/// off is left behind, and one with no room is reported as crushed.
enum VachamStatus vacham_world_move_platform(struct VachamWorld *world,
                                             VachamId id,
                                             float delta_x,
                                             float delta_y,
                                             struct VachamCarried *out);

/// Turns a platform about its position by `angle` radians. Nothing blocks it.
///
/// Riders go round with the spot that they stand on, and those in its way are pushed or reported as crushed. A
/// descendant that is an upright box, such as a car on a wheel, goes round without turning.
enum VachamStatus vacham_world_rotate_platform(struct VachamWorld *world,
                                               VachamId id,
                                               float angle,
                                               struct VachamCarried *out);

/// Takes a platform to exactly this position and rotation, which are relative to its parent, as an animation
/// would.
///
/// It turns the short way round, and then moves.
enum VachamStatus vacham_world_move_platform_to(struct VachamWorld *world,
                                                VachamId id,
                                                float position_x,
                                                float position_y,
                                                float rotation,
                                                struct VachamCarried *out);

/// How far it, or the platform that it is part of, went in its last `vacham_world_move_platform`.
///
/// That is forgotten once a whole step passes without another. Divide it by the tick to give a jump the
/// platform's speed.
enum VachamStatus vacham_world_last_platform_move(const struct VachamWorld *world, VachamId id, struct VachamVec2 *out);

/// How far a point of it, given in world space, went when its platform last moved and turned.
///
/// For a rider, such as a crate, it gives the move of the platform that carries it. A move or a turn is
/// forgotten once a whole step passes without another.
enum VachamStatus vacham_world_last_platform_move_at(const struct VachamWorld *world,
                                                     VachamId id,
                                                     float point_x,
                                                     float point_y,
                                                     struct VachamVec2 *out);

/// What would carry it, or 0: what it clings to, else a raft under it, else the ground under its middle.
enum VachamStatus vacham_world_carrier(const struct VachamWorld *world, VachamId id, VachamId *out);

/// Frees it. Null is allowed.
void vacham_path_follower_destroy(struct VachamPathFollower *object);

/// Makes one that goes through `points`, in world space, at `speed` units a second, and back again unless
/// `looping`.
///
/// `pauses` are the seconds to wait: none, one for all the points, or one for each.
enum VachamStatus vacham_path_follower_create(const struct VachamVec2 *points,
                                              size_t points_count,
                                              float speed,
                                              const float *pauses,
                                              size_t pauses_count,
                                              bool looping,
                                              struct VachamPathFollower **out);

/// Lists the positions that it goes through.
enum VachamStatus vacham_path_follower_points(const struct VachamPathFollower *path_follower,
                                              struct VachamVec2 *points,
                                              size_t points_capacity,
                                              size_t *points_count);

/// Shifts every point of its path by `delta`, and carries on towards the same one. It does not move the
/// platform.
enum VachamStatus vacham_path_follower_translate(struct VachamPathFollower *path_follower,
                                                 float delta_x,
                                                 float delta_y);

/// Advances by `dt` seconds, with one `vacham_world_move_platform`.
enum VachamStatus vacham_path_follower_update(struct VachamPathFollower *path_follower,
                                              struct VachamWorld *world,
                                              VachamId platform,
                                              float dt,
                                              struct VachamCarried *out);

/// `vacham_path_follower_update`, with the path and its speed relative to the platform's parent, as its position
/// is.
enum VachamStatus vacham_path_follower_update_relative(struct VachamPathFollower *path_follower,
                                                       struct VachamWorld *world,
                                                       VachamId platform,
                                                       float dt,
                                                       struct VachamCarried *out);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_path_follower_clone(const struct VachamPathFollower *path_follower,
                                             struct VachamPathFollower **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_path_follower_copy_from(struct VachamPathFollower *path_follower,
                                                 const struct VachamPathFollower *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_path_follower_to_bytes(const struct VachamPathFollower *path_follower,
                                                uint8_t *bytes,
                                                size_t bytes_capacity,
                                                size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_path_follower_from_bytes(const uint8_t *bytes,
                                                  size_t bytes_count,
                                                  struct VachamPathFollower **out);

/// Everything but triggers.
struct VachamFilter vacham_default_filter(void);

/// Lists in `found`, in id order, the colliders that overlap a box. Touching is not overlapping.
enum VachamStatus vacham_world_overlap_rect(const struct VachamWorld *world,
                                            const struct VachamAabb *area,
                                            const struct VachamFilter *filter,
                                            VachamId *found,
                                            size_t found_capacity,
                                            size_t *found_count);

/// Lists in `found`, in id order, the colliders that overlap a circle.
enum VachamStatus vacham_world_overlap_circle(const struct VachamWorld *world,
                                              float center_x,
                                              float center_y,
                                              float radius,
                                              const struct VachamFilter *filter,
                                              VachamId *found,
                                              size_t found_capacity,
                                              size_t *found_count);

/// Lists in `found`, in id order, the colliders that a point is inside. A point on an outline is not.
enum VachamStatus vacham_world_overlap_point(const struct VachamWorld *world,
                                             float point_x,
                                             float point_y,
                                             const struct VachamFilter *filter,
                                             VachamId *found,
                                             size_t found_capacity,
                                             size_t *found_count);

/// Lists in `found`, in id order, the colliders that overlap `shape` at this position and rotation.
enum VachamStatus vacham_world_overlap_shape(const struct VachamWorld *world,
                                             const struct VachamShape *shape,
                                             float position_x,
                                             float position_y,
                                             float rotation,
                                             const struct VachamFilter *filter,
                                             VachamId *found,
                                             size_t found_capacity,
                                             size_t *found_count);

/// Whether `vacham_world_overlap_shape` would find anything. It stops at the first, and needs no buffer.
enum VachamStatus vacham_world_overlaps_any(const struct VachamWorld *world,
                                            const struct VachamShape *shape,
                                            float position_x,
                                            float position_y,
                                            float rotation,
                                            const struct VachamFilter *filter,
                                            bool *out);

/// Lists in `found` the cells under a box that have a shape or a kind, by collider, then row, then column.
enum VachamStatus vacham_world_overlap_cells(const struct VachamWorld *world,
                                             const struct VachamAabb *area,
                                             const struct VachamFilter *filter,
                                             struct VachamCell *found,
                                             size_t found_capacity,
                                             size_t *found_count);

/// The nearest hit on the way from `from` to `to`.
///
/// A ray that starts inside a shape hits it at distance 0. One that runs along an outer edge, or only just
/// reaches a surface, misses. It cannot slip between solids that touch, and a one-way surface stops it only from
/// the front.
enum VachamStatus vacham_world_raycast(const struct VachamWorld *world,
                                       float from_x,
                                       float from_y,
                                       float to_x,
                                       float to_y,
                                       const struct VachamFilter *filter,
                                       struct VachamHit *out);

/// Whether `vacham_world_raycast` would hit nothing.
enum VachamStatus vacham_world_line_of_sight(const struct VachamWorld *world,
                                             float from_x,
                                             float from_y,
                                             float to_x,
                                             float to_y,
                                             const struct VachamFilter *filter,
                                             bool *out);

/// Lists in `hits`, nearest first, where the ray first meets each collider.
enum VachamStatus vacham_world_raycast_all(const struct VachamWorld *world,
                                           float from_x,
                                           float from_y,
                                           float to_x,
                                           float to_y,
                                           const struct VachamFilter *filter,
                                           struct VachamHit *hits,
                                           size_t hits_capacity,
                                           size_t *hits_count);

/// `vacham_world_raycast` for each pair of ends, in order. With the `parallel` feature, many rays share threads.
enum VachamStatus vacham_world_raycast_batch(const struct VachamWorld *world,
                                             const struct VachamRay *rays,
                                             size_t rays_count,
                                             const struct VachamFilter *filter,
                                             struct VachamHit *hits,
                                             size_t hits_capacity,
                                             size_t *hits_count);

/// The first hit of a box that moves by `delta`. A box that starts inside a solid hits it at distance 0.
///
/// As in a move, seams cannot be felt, and what it only slides along is no hit.
enum VachamStatus vacham_world_cast_rect(const struct VachamWorld *world,
                                         const struct VachamAabb *from,
                                         float delta_x,
                                         float delta_y,
                                         const struct VachamFilter *filter,
                                         struct VachamHit *out);

/// `vacham_world_cast_rect` for a circle.
enum VachamStatus vacham_world_cast_circle(const struct VachamWorld *world,
                                           float center_x,
                                           float center_y,
                                           float radius,
                                           float delta_x,
                                           float delta_y,
                                           const struct VachamFilter *filter,
                                           struct VachamHit *out);

/// `vacham_world_cast_rect` for any shape, which starts at this position and rotation and does not turn on the
/// way.
enum VachamStatus vacham_world_cast_shape(const struct VachamWorld *world,
                                          const struct VachamShape *shape,
                                          float position_x,
                                          float position_y,
                                          float rotation,
                                          float delta_x,
                                          float delta_y,
                                          const struct VachamFilter *filter,
                                          struct VachamHit *out);

/// Lists in `hits`, nearest first, where a cast first meets each collider.
enum VachamStatus vacham_world_cast_shape_all(const struct VachamWorld *world,
                                              const struct VachamShape *shape,
                                              float position_x,
                                              float position_y,
                                              float rotation,
                                              float delta_x,
                                              float delta_y,
                                              const struct VachamFilter *filter,
                                              struct VachamHit *hits,
                                              size_t hits_capacity,
                                              size_t *hits_count);

/// The nearest surface within `max_distance` of `point`, which may be `FLT_MAX`. A point inside a solid hits it
/// at distance 0.
enum VachamStatus vacham_world_closest_point(const struct VachamWorld *world,
                                             float point_x,
                                             float point_y,
                                             float max_distance,
                                             const struct VachamFilter *filter,
                                             struct VachamHit *out);

/// The floor under its centre in a top-down game: a raft, or else a trigger or a trigger's tile that has been
/// given a surface. Masks apply, and of several it is the one with the lowest id.
enum VachamStatus vacham_world_floor_under(const struct VachamWorld *world, VachamId id, struct VachamHit *out);

/// The shortest way between two colliders, whatever their masks and flags. It is 0 if they touch or overlap.
///
/// A tilemap counts as its tiles, so an empty one is infinitely far away.
enum VachamStatus vacham_world_distance(const struct VachamWorld *world, VachamId a, VachamId b, float *out);

/// How two colliders overlap, whatever their masks and flags. Moving `a` by `normal * depth` parts them.
///
/// One of them may be a tilemap. Where a concave shape meets a curved one, the depth may be up to 2% more than
/// the least.
enum VachamStatus vacham_world_contact(const struct VachamWorld *world,
                                       VachamId a,
                                       VachamId b,
                                       struct VachamContact *out);

/// Frees it. Null is allowed.
void vacham_world_destroy(struct VachamWorld *object);

/// Makes an empty world. With null `settings`, y points down.
enum VachamStatus vacham_world_create(const struct VachamSettings *settings, struct VachamWorld **out);

/// The unit vector that points up: (0, -1), or (0, 1) in a y-up world.
enum VachamStatus vacham_world_up(const struct VachamWorld *world, struct VachamVec2 *out);

/// How many colliders it holds, disabled ones included.
enum VachamStatus vacham_world_len(const struct VachamWorld *world, size_t *out);

/// Whether `id` names a collider that is still here.
enum VachamStatus vacham_world_contains(const struct VachamWorld *world, VachamId id, bool *out);

/// Every collider, in id order.
enum VachamStatus vacham_world_ids(const struct VachamWorld *world,
                                   VachamId *ids,
                                   size_t ids_capacity,
                                   size_t *ids_count);

/// A hash of everything that decides later results, for telling whether two machines still agree.
///
/// It covers tiles, open pairs, paths and the ids to come, and no index setting. It costs a few nanoseconds for
/// each collider, and nothing for each tile.
enum VachamStatus vacham_world_checksum(const struct VachamWorld *world, uint64_t *out);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_world_clone(const struct VachamWorld *world, struct VachamWorld **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_world_copy_from(struct VachamWorld *world, const struct VachamWorld *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_world_to_bytes(const struct VachamWorld *world,
                                        uint8_t *bytes,
                                        size_t bytes_capacity,
                                        size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_world_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamWorld **out);

/// Frees it. Null is allowed.
void vacham_placement_destroy(struct VachamPlacement *object);

/// Notes where a collider is now.
enum VachamStatus vacham_placement_create(const struct VachamWorld *world, VachamId id, struct VachamPlacement **out);

/// Puts the collider back. Nothing blocks it, and its later moves go exactly as they would have gone from there.
///
/// The moves that it has made since leave no trace: not in the checksum, and not in the events of a swept
/// collider or child. A change to its shape, or to another collider, is not taken back.
enum VachamStatus vacham_placement_restore(const struct VachamPlacement *placement, struct VachamWorld *world);

/// Refuses a tuning with a field out of range, and names the first. Controllers call this on every update.
enum VachamStatus vacham_tuning_validate(const struct VachamTuning *tuning);

/// The same feel in another unit: lengths, speeds and accelerations are multiplied by `factor`.
///
/// The presets are in pixels. For a world in metres at 32 pixels to the metre, pass `1.0 / 32.0`.
enum VachamStatus vacham_tuning_scaled(const struct VachamTuning *tuning, float factor, struct VachamTuning *out);

/// Refuses a tuning with a field out of range, and names the first. Controllers call this on every update.
enum VachamStatus vacham_top_down_tuning_validate(const struct VachamTopDownTuning *top_down_tuning);

/// The same feel in another unit: lengths, speeds and accelerations are multiplied by `factor`.
///
/// The presets are in pixels. For a world in metres at 32 pixels to the metre, pass `1.0 / 32.0`.
enum VachamStatus vacham_top_down_tuning_scaled(const struct VachamTopDownTuning *top_down_tuning,
                                                float factor,
                                                struct VachamTopDownTuning *out);

/// Refuses a tuning with a field out of range, and names the first. Controllers call this on every update.
enum VachamStatus vacham_runner_tuning_validate(const struct VachamRunnerTuning *runner_tuning);

/// The same feel in another unit: lengths, speeds and accelerations are multiplied by `factor`.
///
/// The presets are in pixels. For a world in metres at 32 pixels to the metre, pass `1.0 / 32.0`.
enum VachamStatus vacham_runner_tuning_scaled(const struct VachamRunnerTuning *runner_tuning,
                                              float factor,
                                              struct VachamRunnerTuning *out);

/// Tight timing and full-size hurtboxes. At 60 Hz it jumps 111.17 high.
struct VachamTuning vacham_tuning_challenge(void);

/// Forgiving timing and small hurtboxes. At 60 Hz it jumps 156.27 high with the button held.
struct VachamTuning vacham_tuning_kid(void);

/// Every move on, for a pixel-art hero of about 8 x 11 among tiles of 8. A held jump clears three tiles.
struct VachamTuning vacham_tuning_pixel(void);

/// The same tuning, but a held jump rises by `height` in `time_to_apex` seconds.
///
/// It sets `gravity` and `jump_speed`, keeps the fall caps and `stomp_bounce` in proportion, and chooses
/// `Integrator::Exact` so that the height holds at any tick rate. An apex hang comes on top.
enum VachamStatus vacham_tuning_with_jump(const struct VachamTuning *tuning,
                                          float height,
                                          float time_to_apex,
                                          struct VachamTuning *out);

/// How high one held jump gets, simulated in ticks of `dt` seconds.
enum VachamStatus vacham_tuning_jump_height(const struct VachamTuning *tuning, float dt, float *out);

/// How far one held jump at full speed travels until it is back at the height where it began, simulated in ticks
/// of `dt` seconds. The widest gap that it clears is wider, by the body's width and the coyote time's run.
enum VachamStatus vacham_tuning_jump_distance(const struct VachamTuning *tuning, float dt, float *out);

/// In pixels, for a body about 24 across.
struct VachamTopDownTuning vacham_default_top_down_tuning(void);

/// In pixels, for a body of radius 16.
struct VachamRunnerTuning vacham_default_runner_tuning(void);

/// A target that stands still, can be stomped, and hurts.
struct VachamTarget vacham_default_target(void);

/// Judges every target at once, and puts the indexes of the stomped ones in `stomped`.
///
/// Stomps come first and win: landing on two enemies is two stomps, one bounce and no damage.
enum VachamStatus vacham_judge_targets(const struct VachamJudge *judge,
                                       const struct VachamTarget *targets,
                                       size_t targets_count,
                                       uint32_t *stomped,
                                       size_t stomped_capacity,
                                       size_t *stomped_count,
                                       struct VachamVerdict *out);

/// Whether the body fell onto `target`: it met the hitbox, and its feet began the tick no more than
/// `stomp_tolerance` below the lower of the target's old and new tops.
enum VachamStatus vacham_judge_stomps(const struct VachamJudge *judge, const struct VachamTarget *target, bool *out);

/// Whether `target` hurts: it is not stomped, and the body got deeper into its hurtbox than a graze.
enum VachamStatus vacham_judge_is_hurt_by(const struct VachamJudge *judge,
                                          const struct VachamTarget *target,
                                          bool *out);

/// Whether the body overlapped the target's whole hitbox at any moment of the tick.
enum VachamStatus vacham_judge_overlaps(const struct VachamJudge *judge, const struct VachamTarget *target, bool *out);

/// Whether the body's centre came nearer to a pickup's `center` than `reach`, on both axes at once.
enum VachamStatus vacham_judge_reaches(const struct VachamJudge *judge,
                                       float center_x,
                                       float center_y,
                                       float reach_x,
                                       float reach_y,
                                       bool *out);

/// The part of a target that hurts: `hitbox` set in at the left, right and top, then scaled about its bottom
/// centre.
enum VachamStatus vacham_judge_hurtbox(const struct VachamJudge *judge,
                                       const struct VachamAabb *hitbox,
                                       struct VachamAabb *out);

/// Takes in a drawn frame's input, and keeps any jump press, dash press or drop that no tick has taken yet.
enum VachamStatus vacham_input_latch(struct VachamInput *input, const struct VachamInput *newer);

/// The input for one tick. A press or a drop is handed out once; the rest stays.
enum VachamStatus vacham_input_take(struct VachamInput *input, struct VachamInput *out);

/// Frees it. Null is allowed.
void vacham_platformer_destroy(struct VachamPlatformer *object);

/// Makes a controller at rest for the collider `body`.
enum VachamStatus vacham_platformer_create(VachamId body,
                                           const struct VachamTuning *tuning,
                                           struct VachamPlatformer **out);

/// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
///
/// A body that overlaps a solid by up to half its shorter side is first freed. A deeper one is reported as
/// `stuck`.
enum VachamStatus vacham_platformer_update(struct VachamPlatformer *platformer,
                                           struct VachamWorld *world,
                                           const struct VachamInput *input,
                                           float dt,
                                           struct VachamFrame *out);

/// Runs one tick in which the game's `steps` decide the motion, in place of `vacham_platformer_update`: for a
/// grappling hook, a cutscene or a move of its own. If they change nothing, the body goes on at its velocity,
/// with no gravity.
///
/// It ends any built-in move. Ground, platforms, coyote time, air jumps and cooldowns are still tracked, so
/// `update` can take over again on any tick.
enum VachamStatus vacham_platformer_drive(struct VachamPlatformer *platformer,
                                          struct VachamWorld *world,
                                          const struct VachamMotorSteps *steps,
                                          float dt,
                                          struct VachamFrame *out);

/// All about it but its tuning and its up.
enum VachamStatus vacham_platformer_info(const struct VachamPlatformer *platformer, struct VachamPlatformerInfo *out);

/// Its up, as a unit vector: the world's, until `vacham_platformer_set_up` is called.
enum VachamStatus vacham_platformer_up(const struct VachamPlatformer *platformer,
                                       const struct VachamWorld *world,
                                       struct VachamVec2 *out);

/// Sets its bounds along x.
enum VachamStatus vacham_platformer_set_limits(struct VachamPlatformer *platformer, const struct VachamLimits *limits);

/// Makes the triggers on these layers ladders. The tuning needs a `climb_speed` too.
enum VachamStatus vacham_platformer_set_ladders(struct VachamPlatformer *platformer, uint32_t ladders);

/// Makes the triggers on these layers water. The tuning needs a `swim_speed` too.
enum VachamStatus vacham_platformer_set_water(struct VachamPlatformer *platformer, uint32_t water);

/// Springs up from a stomp at the tuning's `stomp_bounce`, with its air jumps and dashes back. Whatever the body
/// overlaps now does not hurt it on the way up.
enum VachamStatus vacham_platformer_bounce(struct VachamPlatformer *platformer, const struct VachamWorld *world);

/// Its tuning.
enum VachamStatus vacham_platformer_tuning(const struct VachamPlatformer *platformer, struct VachamTuning *out);

/// Gives it another tuning, from the next tick.
enum VachamStatus vacham_platformer_set_tuning(struct VachamPlatformer *platformer, const struct VachamTuning *tuning);

/// Makes it move another collider.
enum VachamStatus vacham_platformer_set_body(struct VachamPlatformer *platformer, VachamId body);

/// Sets its velocity, in units/s along the world's axes.
enum VachamStatus vacham_platformer_set_velocity(struct VachamPlatformer *platformer,
                                                 float velocity_x,
                                                 float velocity_y);

/// Gives the body an up of its own, along x or y, from the next tick. Its velocity stays as it is in the world.
enum VachamStatus vacham_platformer_set_up(struct VachamPlatformer *platformer, float up_x, float up_y);

/// Throws the body at `velocity`, as a spring or a pogo does. It rises to its apex under plain gravity, whatever
/// the jump button does, and can be steered. This ends any other move. The fall cap still holds.
enum VachamStatus vacham_platformer_launch(struct VachamPlatformer *platformer, float velocity_x, float velocity_y);

/// Throws the body at `velocity`, and ignores all input for the tuning's `knock_back_time`. This ends any other
/// move.
enum VachamStatus vacham_platformer_knock_back(struct VachamPlatformer *platformer, float velocity_x, float velocity_y);

/// Gives back all its air jumps, as landing does.
enum VachamStatus vacham_platformer_refill_air_jumps(struct VachamPlatformer *platformer);

/// Gives back all its dashes, as landing does. It does not end a cooldown.
enum VachamStatus vacham_platformer_refill_dashes(struct VachamPlatformer *platformer);

/// Gives back all its stamina, as landing does.
enum VachamStatus vacham_platformer_refill_stamina(struct VachamPlatformer *platformer);

/// Stops, ends any move, and forgets the ground and any buffered jump. Call it after a teleport, such as a
/// respawn.
///
/// It keeps its up and its facing. A crouched body stands up on its next tick.
enum VachamStatus vacham_platformer_reset(struct VachamPlatformer *platformer);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_platformer_clone(const struct VachamPlatformer *platformer, struct VachamPlatformer **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_platformer_copy_from(struct VachamPlatformer *platformer,
                                              const struct VachamPlatformer *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_platformer_to_bytes(const struct VachamPlatformer *platformer,
                                             uint8_t *bytes,
                                             size_t bytes_capacity,
                                             size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_platformer_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamPlatformer **out);

/// Frees it. Null is allowed.
void vacham_falling_body_destroy(struct VachamFallingBody *object);

/// Makes a controller at rest for the collider `body`.
enum VachamStatus vacham_falling_body_create(VachamId body,
                                             const struct VachamTuning *tuning,
                                             struct VachamFallingBody **out);

/// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
///
/// A body that overlaps a solid by up to half its shorter side is first freed. A deeper one is reported as
/// `stuck`.
enum VachamStatus vacham_falling_body_update(struct VachamFallingBody *falling_body,
                                             struct VachamWorld *world,
                                             float dt,
                                             struct VachamFrame *out);

/// All about it but its tuning and its up.
enum VachamStatus vacham_falling_body_info(const struct VachamFallingBody *falling_body,
                                           struct VachamFallingBodyInfo *out);

/// Its up, as a unit vector: the world's, until `vacham_falling_body_set_up` is called.
enum VachamStatus vacham_falling_body_up(const struct VachamFallingBody *falling_body,
                                         const struct VachamWorld *world,
                                         struct VachamVec2 *out);

/// Whether it stands with a drop just ahead, the way that its velocity points. Turn it round on this to patrol.
///
/// A slope within the tuning's `slope_limit` is no drop, and nor is a step within its `step_height`.
enum VachamStatus vacham_falling_body_is_at_ledge(const struct VachamFallingBody *falling_body,
                                                  const struct VachamWorld *world,
                                                  bool *out);

/// Sets its bounds along x.
enum VachamStatus vacham_falling_body_set_limits(struct VachamFallingBody *falling_body,
                                                 const struct VachamLimits *limits);

/// Its tuning.
enum VachamStatus vacham_falling_body_tuning(const struct VachamFallingBody *falling_body, struct VachamTuning *out);

/// Gives it another tuning, from the next tick.
enum VachamStatus vacham_falling_body_set_tuning(struct VachamFallingBody *falling_body,
                                                 const struct VachamTuning *tuning);

/// Makes it move another collider.
enum VachamStatus vacham_falling_body_set_body(struct VachamFallingBody *falling_body, VachamId body);

/// Sets its velocity, in units/s along the world's axes.
enum VachamStatus vacham_falling_body_set_velocity(struct VachamFallingBody *falling_body,
                                                   float velocity_x,
                                                   float velocity_y);

/// Gives the body an up of its own, along x or y, from the next tick. Its velocity stays as it is in the world.
enum VachamStatus vacham_falling_body_set_up(struct VachamFallingBody *falling_body, float up_x, float up_y);

/// Stops, and forgets the ground. Call it after a teleport, such as a respawn.
enum VachamStatus vacham_falling_body_reset(struct VachamFallingBody *falling_body);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_falling_body_clone(const struct VachamFallingBody *falling_body,
                                            struct VachamFallingBody **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_falling_body_copy_from(struct VachamFallingBody *falling_body,
                                                const struct VachamFallingBody *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_falling_body_to_bytes(const struct VachamFallingBody *falling_body,
                                               uint8_t *bytes,
                                               size_t bytes_capacity,
                                               size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_falling_body_from_bytes(const uint8_t *bytes,
                                                 size_t bytes_count,
                                                 struct VachamFallingBody **out);

/// Takes in a drawn frame's input, and keeps any jump press or drop that no tick has taken yet.
enum VachamStatus vacham_runner_input_latch(struct VachamRunnerInput *runner_input,
                                            const struct VachamRunnerInput *newer);

/// The input for one tick. A jump press or a drop is handed out once; the rest stays.
enum VachamStatus vacham_runner_input_take(struct VachamRunnerInput *runner_input, struct VachamRunnerInput *out);

/// Frees it. Null is allowed.
void vacham_runner_destroy(struct VachamRunner *object);

/// Makes a controller at rest for the circle `body`.
enum VachamStatus vacham_runner_create(VachamId body,
                                       const struct VachamRunnerTuning *tuning,
                                       struct VachamRunner **out);

/// Runs one tick of `dt` seconds, and marks the body a rider of moving platforms.
///
/// A body that is a little way into a solid is first freed. A refused tick changes nothing.
enum VachamStatus vacham_runner_update(struct VachamRunner *runner,
                                       struct VachamWorld *world,
                                       const struct VachamRunnerInput *input,
                                       float dt,
                                       struct VachamRunnerFrame *out);

/// All about it but its tuning and its up.
enum VachamStatus vacham_runner_info(const struct VachamRunner *runner, struct VachamRunnerInfo *out);

/// The unit vector that gravity pulls against: the last one set, or else the world's.
enum VachamStatus vacham_runner_up(const struct VachamRunner *runner,
                                   const struct VachamWorld *world,
                                   struct VachamVec2 *out);

/// Sets its speed along the ground, for a boost or a flying start. In the air, use `vacham_runner_launch`.
enum VachamStatus vacham_runner_set_speed(struct VachamRunner *runner, float speed);

/// Its tuning.
enum VachamStatus vacham_runner_tuning(const struct VachamRunner *runner, struct VachamRunnerTuning *out);

/// Gives it another tuning, from the next tick.
enum VachamStatus vacham_runner_set_tuning(struct VachamRunner *runner, const struct VachamRunnerTuning *tuning);

/// Makes it move another collider.
enum VachamStatus vacham_runner_set_body(struct VachamRunner *runner, VachamId body);

/// Makes gravity pull against `up`, which may have any direction and any length but 0. For a planet, give the
/// way from its centre to the body before each tick.
enum VachamStatus vacham_runner_set_up(struct VachamRunner *runner, float up_x, float up_y);

/// Throws the body into the air at `velocity`, in units/s: a spring or a knock-back. The jump button cannot cut
/// it.
enum VachamStatus vacham_runner_launch(struct VachamRunner *runner, float velocity_x, float velocity_y);

/// Stops, and forgets the ground and any buffered jump, but not its up. Call it after a teleport, such as a
/// respawn.
enum VachamStatus vacham_runner_reset(struct VachamRunner *runner);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_runner_clone(const struct VachamRunner *runner, struct VachamRunner **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_runner_copy_from(struct VachamRunner *runner, const struct VachamRunner *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_runner_to_bytes(const struct VachamRunner *runner,
                                         uint8_t *bytes,
                                         size_t bytes_capacity,
                                         size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_runner_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamRunner **out);

/// Takes in a drawn frame's input, and keeps any dash press that no tick has taken yet.
enum VachamStatus vacham_top_down_input_latch(struct VachamTopDownInput *top_down_input,
                                              const struct VachamTopDownInput *newer);

/// The input for one tick. A dash press is handed out once; the direction stays.
enum VachamStatus vacham_top_down_input_take(struct VachamTopDownInput *top_down_input, struct VachamTopDownInput *out);

/// Frees it. Null is allowed.
void vacham_top_down_destroy(struct VachamTopDown *object);

/// Makes a controller at rest for the collider `body`, facing +x.
enum VachamStatus vacham_top_down_create(VachamId body,
                                         const struct VachamTopDownTuning *tuning,
                                         struct VachamTopDown **out);

/// Runs one tick of `dt` seconds.
///
/// A body that overlaps a solid by up to half its shorter side is first freed. A deeper one is reported as
/// `stuck`.
enum VachamStatus vacham_top_down_update(struct VachamTopDown *top_down,
                                         struct VachamWorld *world,
                                         const struct VachamTopDownInput *input,
                                         float dt,
                                         struct VachamTopDownFrame *out);

/// All about it but its tuning.
enum VachamStatus vacham_top_down_info(const struct VachamTopDown *top_down, struct VachamTopDownInfo *out);

/// Its tuning.
enum VachamStatus vacham_top_down_tuning(const struct VachamTopDown *top_down, struct VachamTopDownTuning *out);

/// Gives it another tuning, from the next tick.
enum VachamStatus vacham_top_down_set_tuning(struct VachamTopDown *top_down, const struct VachamTopDownTuning *tuning);

/// Makes it move another collider.
enum VachamStatus vacham_top_down_set_body(struct VachamTopDown *top_down, VachamId body);

/// Sets its velocity, in units/s along the world's axes.
enum VachamStatus vacham_top_down_set_velocity(struct VachamTopDown *top_down, float velocity_x, float velocity_y);

/// Throws the body at `velocity`, which fades over the tuning's `knock_back_time`. It ends a dash.
enum VachamStatus vacham_top_down_knock_back(struct VachamTopDown *top_down, float velocity_x, float velocity_y);

/// Stops, and ends any dash, cooldown or knock-back. Call it after a teleport, such as a respawn.
enum VachamStatus vacham_top_down_reset(struct VachamTopDown *top_down);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_top_down_clone(const struct VachamTopDown *top_down, struct VachamTopDown **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_top_down_copy_from(struct VachamTopDown *top_down, const struct VachamTopDown *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_top_down_to_bytes(const struct VachamTopDown *top_down,
                                           uint8_t *bytes,
                                           size_t bytes_capacity,
                                           size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_top_down_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamTopDown **out);

/// Frees it. Null is allowed.
void vacham_health_destroy(struct VachamHealth *object);

/// Makes one with that many lives, and no shield.
enum VachamStatus vacham_health_create(uint32_t lives, struct VachamHealth **out);

/// Takes a hit. If it costs anything, further hits are ignored for `safe_time` seconds, which is usually
/// `Tuning::safe_time`.
enum VachamStatus vacham_health_hit(struct VachamHealth *health, float safe_time, enum VachamDamage *out);

/// Lets `dt` seconds pass.
enum VachamStatus vacham_health_update(struct VachamHealth *health, float dt);

/// All about it.
enum VachamStatus vacham_health_info(const struct VachamHealth *health, struct VachamHealthInfo *out);

/// Sets its lives, and whether the next hit costs a shield in place of one.
enum VachamStatus vacham_health_set(struct VachamHealth *health, uint32_t lives, bool shield);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_health_clone(const struct VachamHealth *health, struct VachamHealth **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_health_copy_from(struct VachamHealth *health, const struct VachamHealth *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_health_to_bytes(const struct VachamHealth *health,
                                         uint8_t *bytes,
                                         size_t bytes_capacity,
                                         size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_health_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamHealth **out);

/// Frees it. Null is allowed.
void vacham_fixed_step_destroy(struct VachamFixedStep *object);

/// Makes a clock. Time beyond `max_ticks` in one frame is dropped; with 0, that is a quarter of a second.
enum VachamStatus vacham_fixed_step_create(float ticks_per_second, uint32_t max_ticks, struct VachamFixedStep **out);

/// Adds the seconds that a frame took, and returns how many ticks to run now.
enum VachamStatus vacham_fixed_step_advance(struct VachamFixedStep *fixed_step, float frame_time, uint32_t *out);

/// The length of a tick, in seconds.
enum VachamStatus vacham_fixed_step_dt(const struct VachamFixedStep *fixed_step, float *out);

/// How far time has run into the next tick, from 0 to below 1. Draw that far between the last two positions.
enum VachamStatus vacham_fixed_step_fraction(const struct VachamFixedStep *fixed_step, float *out);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_fixed_step_clone(const struct VachamFixedStep *fixed_step, struct VachamFixedStep **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_fixed_step_copy_from(struct VachamFixedStep *fixed_step, const struct VachamFixedStep *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_fixed_step_to_bytes(const struct VachamFixedStep *fixed_step,
                                             uint8_t *bytes,
                                             size_t bytes_capacity,
                                             size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_fixed_step_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamFixedStep **out);

/// Frees it. Null is allowed.
void vacham_pixel_snap_destroy(struct VachamPixelSnap *object);

/// Makes one for pixels that are `pixel_size` world units wide.
enum VachamStatus vacham_pixel_snap_create(float pixel_size, struct VachamPixelSnap **out);

/// Where to draw the `min` corner of the collider's bounds, in world units: a whole number of pixels on each
/// axis.
///
/// Call it once everything has moved. Pass the controller's up, or else the world's.
enum VachamStatus vacham_pixel_snap_corner(struct VachamPixelSnap *pixel_snap,
                                           const struct VachamWorld *world,
                                           VachamId id,
                                           float up_x,
                                           float up_y,
                                           struct VachamVec2 *out);

/// Frees it. Null is allowed.
void vacham_motor_destroy(struct VachamMotor *object);

/// Makes a motor that has not yet looked for ground, with the world's up.
enum VachamStatus vacham_motor_create(struct VachamMotor **out);

/// Runs one tick of `dt` seconds, in which `body` goes on at `velocity` unless `steps` change that.
///
/// After the steps it frees the body from any shallow overlap, moves it, and marks it a rider of moving
/// platforms. Ground and ceilings zero the vertical part of the frame's `velocity`. Walls do not zero the
/// sideways part: the caller decides that. If the steps or the move are refused, nothing has changed.
enum VachamStatus vacham_motor_update(struct VachamMotor *motor,
                                      struct VachamWorld *world,
                                      VachamId body,
                                      const struct VachamTuning *tuning,
                                      float velocity_x,
                                      float velocity_y,
                                      const struct VachamMotorSteps *steps,
                                      float dt,
                                      struct VachamFrame *out);

/// All about it but its up.
enum VachamStatus vacham_motor_info(const struct VachamMotor *motor, struct VachamMotorInfo *out);

/// The body's up, as a unit vector: the world's, until `vacham_motor_set_up` is called.
enum VachamStatus vacham_motor_up(const struct VachamMotor *motor,
                                  const struct VachamWorld *world,
                                  struct VachamVec2 *out);

/// Whether `body` stands with a drop just ahead, the way that `velocity` points.
///
/// A slope within the tuning's `slope_limit` is no drop, and nor is a step within its `step_height`.
enum VachamStatus vacham_motor_is_at_ledge(const struct VachamMotor *motor,
                                           const struct VachamWorld *world,
                                           VachamId body,
                                           const struct VachamTuning *tuning,
                                           float velocity_x,
                                           float velocity_y,
                                           bool *out);

/// Gives the body an up of its own, along x or y. Gravity, ground, slopes, stomps and carrying follow it from
/// the next tick. The velocity stays as it is in the world.
enum VachamStatus vacham_motor_set_up(struct VachamMotor *motor, float up_x, float up_y);

/// Marks the rise that follows as the bounce from a stomp: what the body overlaps now does not hurt it on the
/// way up.
enum VachamStatus vacham_motor_mark_stomp_bounce(struct VachamMotor *motor);

/// Forgets the ground and any platform. Call it after a teleport. It keeps its up, and the size to stand up to.
enum VachamStatus vacham_motor_reset(struct VachamMotor *motor);

/// Makes a copy, which continues exactly as the original does.
enum VachamStatus vacham_motor_clone(const struct VachamMotor *motor, struct VachamMotor **out);

/// Makes it a copy of `source`, in the memory that it has. Use it to save a tick, and to roll back.
enum VachamStatus vacham_motor_copy_from(struct VachamMotor *motor, const struct VachamMotor *source);

/// Writes all of its state, as the bytes that Rust's `postcard` does. They open on any machine.
enum VachamStatus vacham_motor_to_bytes(const struct VachamMotor *motor,
                                        uint8_t *bytes,
                                        size_t bytes_capacity,
                                        size_t *bytes_count);

/// Makes one from what `to_bytes` wrote, in this release or an earlier one.
enum VachamStatus vacham_motor_from_bytes(const uint8_t *bytes, size_t bytes_count, struct VachamMotor **out);

/// A free point at the origin, of mass 1 and no group.
struct VachamAgent vacham_default_agent(void);

/// Frees it. Null is allowed.
void vacham_crowd_destroy(struct VachamCrowd *object);

/// Makes an empty crowd.
enum VachamStatus vacham_crowd_create(enum VachamCrowdIndex index, struct VachamCrowd **out);

/// Replaces all the agents, of which there may be 16,777,216.
enum VachamStatus vacham_crowd_rebuild(struct VachamCrowd *crowd,
                                       const struct VachamAgent *agents,
                                       size_t agents_count);

/// `vacham_crowd_rebuild` from an array for each field. Each after `positions` has an entry for each agent, one
/// for them all, or none for the default.
enum VachamStatus vacham_crowd_rebuild_from_arrays(struct VachamCrowd *crowd,
                                                   const struct VachamVec2 *positions,
                                                   size_t positions_count,
                                                   const float *radii,
                                                   size_t radii_count,
                                                   const float *masses,
                                                   size_t masses_count,
                                                   const uint32_t *groups,
                                                   size_t groups_count,
                                                   const bool *fixed,
                                                   size_t fixed_count);

/// The number of agents.
enum VachamStatus vacham_crowd_len(const struct VachamCrowd *crowd, size_t *out);

/// The index in use: the one asked for, or else the one that holds most of the agents.
enum VachamStatus vacham_crowd_index(const struct VachamCrowd *crowd, enum VachamCrowdIndex *out);

/// Lists in `found` the `k` nearest of the agents that `search` allows, nearest first, ties to the lower index.
enum VachamStatus vacham_crowd_nearest(const struct VachamCrowd *crowd,
                                       const struct VachamNear *search,
                                       size_t k,
                                       struct VachamNeighbor *found,
                                       size_t found_capacity,
                                       size_t *found_count);

/// Lists in `found` every agent that `search` allows, nearest first, ties to the lower index.
enum VachamStatus vacham_crowd_all_near(const struct VachamCrowd *crowd,
                                        const struct VachamNear *search,
                                        struct VachamNeighbor *found,
                                        size_t found_capacity,
                                        size_t *found_count);

/// Fills `pushes` with one displacement for each agent, in input order, that eases it out of the others.
///
/// An agent is pushed by the `k` nearest of those that overlap it and are not of its group: by half of each
/// overlap if their masses are equal, by more if the other is heavier, and by all of it if the other is fixed.
/// The sum is clamped to its own radius. A fixed agent is not pushed.
///
/// A `k` of 6 suits circles of one size; raise it if small agents get inside large ones. Halve the pushes if a
/// packed crowd shivers.
enum VachamStatus vacham_crowd_separate(const struct VachamCrowd *crowd,
                                        size_t k,
                                        struct VachamVec2 *pushes,
                                        size_t pushes_capacity,
                                        size_t *pushes_count);

/// Reads a map, world or project from the disk, with the files that it refers to.
///
/// `rules` is the text of a rules file, in TOML, or null for the conventions alone.
enum VachamStatus vacham_project_open(const char *path, const char *rules, struct VachamProject **out);

/// Reads a map or project that refers to no other file. `name` is for messages, and names a Tiled map's level.
enum VachamStatus vacham_project_from_bytes(const char *name,
                                            const uint8_t *bytes,
                                            size_t bytes_count,
                                            const char *rules,
                                            struct VachamProject **out);

/// Frees it. Null is allowed. What was loaded from it stays.
void vacham_project_destroy(struct VachamProject *object);

/// Its levels and warnings.
enum VachamStatus vacham_project_info(const struct VachamProject *project, struct VachamProjectInfo *out);

/// The index of the first level with this name. Where worlds share a name, `World/Level` tells them apart.
enum VachamStatus vacham_project_find_level(const struct VachamProject *project, const char *name, size_t *out);

/// Frees it. Null is allowed.
void vacham_reader_destroy(struct VachamReader *object);

/// Starts on the map or project at `path`. `tiled_project` is the path of the file with Tiled's classes, or
/// null.
///
/// `folder` is null, or the names of the files beside it, one a line, which a Tiled world with patterns needs.
enum VachamStatus vacham_reader_create(const char *path,
                                       const char *tiled_project,
                                       const char *folder,
                                       struct VachamReader **out);

/// The path of the file to supply next, or null if it has them all. It lasts until this is called again.
enum VachamStatus vacham_reader_wanted(struct VachamReader *reader, const char **out);

/// Gives it the wanted file.
enum VachamStatus vacham_reader_supply(struct VachamReader *reader, const uint8_t *bytes, size_t bytes_count);

/// Tells it why the wanted file cannot be had. A missing tileset is an error only if one of its tiles is used.
enum VachamStatus vacham_reader_supply_error(struct VachamReader *reader, const char *reason);

/// Makes the project. `rules` is the text of a rules file, in TOML, or null for the conventions alone.
enum VachamStatus vacham_reader_finish(struct VachamReader *reader, const char *rules, struct VachamProject **out);

/// One unit a pixel, at the origin, with each role on its own layer.
struct VachamLoadOptions vacham_default_load_options(void);

/// Inserts the colliders of the level at this place in the project. Loading it again is an exact restart.
enum VachamStatus vacham_project_load(const struct VachamProject *project,
                                      size_t level,
                                      struct VachamWorld *world,
                                      const struct VachamLoadOptions *options,
                                      struct VachamLoaded **out);

/// Frees it. Null is allowed.
void vacham_loaded_destroy(struct VachamLoaded *object);

/// Its spawn, objects and colliders.
enum VachamStatus vacham_loaded_info(const struct VachamLoaded *loaded, struct VachamLoadedInfo *out);

/// The role and the object of a collider, such as the other side of an event.
enum VachamStatus vacham_loaded_collider(const struct VachamLoaded *loaded,
                                         VachamId id,
                                         struct VachamLevelCollider *out);

/// Where a pixel of the level is in the world.
enum VachamStatus vacham_loaded_to_world(const struct VachamLoaded *loaded,
                                         float pixel_x,
                                         float pixel_y,
                                         struct VachamVec2 *out);

/// Removes those of its colliders that are still in `world`.
enum VachamStatus vacham_loaded_unload(const struct VachamLoaded *loaded, struct VachamWorld *world);

/// Frees it. Null is allowed.
void vacham_hazards_destroy(struct VachamHazards *object);

/// Makes one for which the colliders on these layers are the hazards.
enum VachamStatus vacham_hazards_create(uint32_t layers, struct VachamHazards **out);

/// Lists in `found`, in id order, the hazards that hurt `player` in the tick of `judge`.
enum VachamStatus vacham_hazards_touched(struct VachamHazards *hazards,
                                         const struct VachamWorld *world,
                                         const struct VachamPlatformer *player,
                                         const struct VachamJudge *judge,
                                         VachamId *found,
                                         size_t found_capacity,
                                         size_t *found_count);

/// Lists in `found` those that `body` overlapped on its way from one box to the other, each side set in by
/// `graze`.
enum VachamStatus vacham_hazards_touched_along(struct VachamHazards *hazards,
                                               const struct VachamWorld *world,
                                               VachamId body,
                                               const struct VachamAabb *from,
                                               const struct VachamAabb *to,
                                               float graze,
                                               VachamId *found,
                                               size_t found_capacity,
                                               size_t *found_count);

/// The layer that a role's colliders are on by default: one of bits 24 to 31, so that the low bits stay the
/// game's.
enum VachamStatus vacham_role_layer(enum VachamRole role, uint32_t *out);

/// Gives `size` zeroed bytes that are aligned for any struct, or null. It is for wasm: C can use any memory.
void *vacham_alloc(size_t size);

/// Frees what `vacham_alloc` gave for this `size`. Null is allowed.
void vacham_free(void *memory, size_t size);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VACHAM_H */
