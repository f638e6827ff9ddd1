// What a collider is and where it is. collider.ts adds what it does.

import * as is from '../arguments.js';
import { finite, flag } from '../arguments.js';
import { api, core, FIRST, OUT, vectorAt, vectorOf } from '../core.js';
import * as abi from '../generated/abi.js';
import type { Aabb, Facing, Geometry, Surface, Vec2 } from '../generated/abi.js';
import { Shape, shapePointer } from '../shape.js';
import type { Collider } from './collider.js';
import type { Identity } from './table.js';
import type { World } from './world.js';

const info = new abi.ColliderInfoRecord();
const xOf = (vector: Vec2, name: string) => finite(is.object(vector, name).x, `${name}.x`);
const yOf = (vector: Vec2, name: string) => finite(vector.y, `${name}.y`);

/** The properties of a `Collider`. Each reads or writes the world at once. Those that are objects are copies. */
export abstract class ColliderProperties<Data = any> {
  /** The world that it is in, or was. */
  readonly world: World<Data>;
  /** The id to give the library: 0, which is refused, while it is removed. @internal */
  bits = 0n;
  /** @internal */
  readonly identity: Identity;

  /** @internal */
  constructor(world: World<Data>, identity: Identity) {
    this.world = world;
    this.identity = identity;
  }

  /** @internal */
  setRemoved(removed: boolean): this {
    this.bits = removed ? 0n : this.id;
    return this;
  }

  /** Names it in its world and that world's copies: see `world.collider`. It is C's id, and 1 more than Rust's `to_bits`. */
  get id(): bigint { return this.identity.id; }
  /** Whether it has been removed from its world. Then only `id`, `data` and `world` can be used. */
  get removed(): boolean { return this.bits === 0n; }

  /** Anything of the game's, such as a sprite. The world's copies share it, and it is not saved in bytes. */
  get data(): Data { return this.identity.data as Data; }
  set data(data: Data) { this.identity.data = data; }

  /** A number of the game's choosing. Unlike `data`, it is saved, and Rust and C see it. */
  get userData(): bigint {
    core.check(api.vacham_world_user_data(this.world.pointer, this.bits, OUT));
    return core.u64[OUT >> 3];
  }
  set userData(value: bigint) { core.check(api.vacham_world_set_user_data(this.world.pointer, this.bits, is.uint64(value, 'userData'))); }

  /** Its position along x, relative to its parent if it has one. Setting it is a teleport. */
  get x(): number {
    core.check(api.vacham_world_position(this.world.pointer, this.bits, OUT));
    return core.f32[OUT >> 2];
  }
  set x(x: number) { this.setPosition(x, this.y); }

  /** The same along y. */
  get y(): number {
    core.check(api.vacham_world_position(this.world.pointer, this.bits, OUT));
    return core.f32[(OUT >> 2) + 1];
  }
  set y(y: number) { this.setPosition(this.x, y); }

  /** Teleports it: nothing blocks it, and a swept collider meets nothing on the way. The position is relative to its parent. */
  setPosition(x: number, y: number): void {
    core.check(api.vacham_world_set_position(this.world.pointer, this.bits, finite(x, 'x'), finite(y, 'y')));
  }

  /** Its position in world space, without its offset. */
  get worldPosition(): Vec2 { return vectorOf(api.vacham_world_world_position(this.world.pointer, this.bits, OUT)); }

  /** The smallest upright box that holds it, in world space. */
  get bounds(): Aabb {
    core.check(api.vacham_world_bounds(this.world.pointer, this.bits, OUT));
    return new abi.AabbRecord().read(core, OUT);
  }

  /** What it is made of. Any upright box is `'rect'`. */
  get geometry(): Geometry { return this.#info().geometry; }

  /** Its full width before any scale or rotation. */
  get width(): number { return this.#info().size.x; }
  set width(width: number) { this.setSize(width, this.height); }

  /** Its full height before any scale or rotation. */
  get height(): number { return this.#info().size.y; }
  set height(height: number) { this.setSize(this.width, height); }

  /** Sets a box's full width and height, or a circle's diameter on both axes. Its centre stays where it is. */
  setSize(width: number, height: number): void {
    core.check(api.vacham_world_set_size(this.world.pointer, this.bits, finite(width, 'width'), finite(height, 'height')));
  }

  /** A circle's radius before any scale, or 0. */
  get radius(): number { return this.#info().radius; }
  set radius(value: number) { core.check(api.vacham_world_set_radius(this.world.pointer, this.bits, finite(value, 'radius'))); }

  /** Its shape, before any scale or rotation. A tilemap has none. Every `Shape` turns, so an upright box that is given one turns too. */
  get shape(): Shape { return new Shape(api.vacham_world_shape(this.world.pointer, this.bits, OUT)); }
  set shape(shape: Shape) { core.check(api.vacham_world_set_shape(this.world.pointer, this.bits, shapePointer(shape))); }

  /** In radians from +x towards +y, without its parents'. Like a teleport, setting it has no path. */
  get rotation(): number { return this.#info().rotation; }
  set rotation(value: number) { core.check(api.vacham_world_set_rotation(this.world.pointer, this.bits, finite(value, 'rotation'))); }

  /** How far its centre is from its position, before any scale or rotation. */
  get offset(): Vec2 { return this.#vector('offset'); }
  set offset(value: Vec2) { core.check(api.vacham_world_set_offset(this.world.pointer, this.bits, xOf(value, 'offset'), yOf(value, 'offset'))); }

  /** Multiplies its offset, its size and its children. A negative factor mirrors. */
  get scale(): Vec2 { return this.#vector('scale'); }
  set scale(value: Vec2) { core.check(api.vacham_world_set_scale(this.world.pointer, this.bits, xOf(value, 'scale'), yOf(value, 'scale'))); }

  /** On each axis, the deepest penetration or highest ledge that its moves take as touching. */
  get tolerance(): Vec2 { return this.#vector('tolerance'); }

  /** A bit for each of the layers that it is on. */
  get layer(): number { return this.#info().layer; }
  set layer(value: number) { core.check(api.vacham_world_set_layer(this.world.pointer, this.bits, is.layers(value, 'layer'))); }

  /** A bit for each of the layers that it meets. Two colliders meet only if each one's mask has a layer of the other. */
  get mask(): number { return this.#info().mask; }
  set mask(value: number) { core.check(api.vacham_world_set_mask(this.world.pointer, this.bits, is.layers(value, 'mask'))); }

  /** The side from which it stops things while it is one-way. */
  get facing(): Facing { return this.#info().facing; }
  set facing(value: Facing) { core.check(api.vacham_world_set_facing(this.world.pointer, this.bits, is.oneOf(value, 'facing', abi.FacingNames))); }

  /** What it is like to stand on. What is left out of a new one is that of plain ground. */
  get surface(): Readonly<Surface> {
    this.#info();
    return Object.freeze(new abi.SurfaceRecord().read(core, OUT + abi.ColliderInfoLayout.surface));
  }
  set surface(value: Partial<Surface>) {
    core.check(api.vacham_world_set_surface(this.world.pointer, this.bits, abi.putSurface(core, FIRST, value, 'surface')));
  }

  /** The collider that it follows and is removed with. Given another, it keeps `x` and `y`, which are then relative to that. */
  get parent(): Collider<Data> | null { return this.#relative('parent'); }
  set parent(parent: Collider<Data> | null) {
    core.check(api.vacham_world_set_parent(this.world.pointer, this.bits, parent === null ? 0n : this.world.table.of(parent, 'parent')));
  }

  /** Its topmost ancestor, or itself if it has no parent. */
  get root(): Collider<Data> { return this.#relative('root')!; }

  /** Its children, in id order. */
  get children(): Collider<Data>[] {
    return this.world.listColliders((...list) => api.vacham_world_children(this.world.pointer, this.bits, ...list));
  }

  /** A disabled collider stops nothing, raises no events and is found by no query. Its children stay as they are. */
  get enabled(): boolean { return this.#info().enabled; }
  set enabled(value: boolean) { core.check(api.vacham_world_set_enabled(this.world.pointer, this.bits, flag(value, 'enabled'))); }

  /** A trigger raises events but stops nothing. */
  get trigger(): boolean { return this.#info().trigger; }
  set trigger(value: boolean) { core.check(api.vacham_world_set_trigger(this.world.pointer, this.bits, flag(value, 'trigger'))); }

  /** A sensor is a trigger that detects others by its own mask alone. Only the sensor gets the events. */
  get sensor(): boolean { return this.#info().sensor; }
  set sensor(value: boolean) { core.check(api.vacham_world_set_sensor(this.world.pointer, this.bits, flag(value, 'sensor'))); }

  /** Whether it stops only what comes from the side that it faces. */
  get oneWay(): boolean { return this.#info().oneWay; }
  set oneWay(value: boolean) { core.check(api.vacham_world_set_one_way(this.world.pointer, this.bits, flag(value, 'oneWay'))); }

  /** Whether it raises events along all that it travels between steps: continuous collision, for bullets. */
  get swept(): boolean { return this.#info().swept; }
  set swept(value: boolean) { core.check(api.vacham_world_set_swept(this.world.pointer, this.bits, flag(value, 'swept'))); }

  /** Whether moving platforms carry and push it. */
  get rider(): boolean { return this.#info().rider; }
  set rider(value: boolean) { core.check(api.vacham_world_set_rider(this.world.pointer, this.bits, flag(value, 'rider'))); }

  /** Whether it is a trigger that carries the riders on it, as a raft does in a game seen from above. */
  get raft(): boolean { return this.#info().raft; }
  set raft(value: boolean) { core.check(api.vacham_world_set_raft(this.world.pointer, this.bits, flag(value, 'raft'))); }

  /** Whether a move that pushes shoves it along. */
  get pushable(): boolean { return this.#info().pushable; }
  set pushable(value: boolean) { core.check(api.vacham_world_set_pushable(this.world.pointer, this.bits, flag(value, 'pushable'))); }

  /** Whether it and its descendants keep from meeting any collider that has the same root. */
  get ignoreFamily(): boolean { return this.#info().ignoreFamily; }
  set ignoreFamily(value: boolean) { core.check(api.vacham_world_set_ignore_family(this.world.pointer, this.bits, flag(value, 'ignoreFamily'))); }

  /** It is read with no table, so that the shared record keeps no world alive. */
  #info(): abi.ColliderInfo {
    core.check(api.vacham_world_collider(this.world.pointer, this.bits, OUT));
    return info.read(core, OUT);
  }

  #vector(field: 'offset' | 'scale' | 'tolerance'): Vec2 {
    this.#info();
    return vectorAt(OUT + abi.ColliderInfoLayout[field]);
  }

  #relative(field: 'parent' | 'root'): Collider<Data> | null {
    this.#info();
    return this.world.table.at(core, OUT + abi.ColliderInfoLayout[field]);
  }
}
