// Which object stands for each of a world's ids. It must give the same object, with the same `data`, in an exit event after the
// collider was removed, and after a rollback has brought it back.

import { wrongType } from '../arguments.js';
import { VachamError } from '../error.js';
import type { Ids } from '../fields.js';
import type { Instance } from '../instance.js';
import { Collider } from './collider.js';
import type { World } from './world.js';

/** What a collider is in a world and in all copies of that world. */
export interface Identity {
  readonly id: bigint;
  /** The id's high word, which no other live collider has. */
  readonly slot: number;
  /** Its low word. */
  readonly generation: number;
  data: unknown;
}

export function identityOf(id: bigint, data?: unknown): Identity {
  return { id, slot: Number(id >> 32n), generation: Number(BigInt.asIntN(32, id)), data };
}

export class ColliderTable implements Ids {
  /** By slot, the colliders that are in the world. */
  readonly identities: (Identity | undefined)[] = [];
  /** By slot too. A copy of a world makes its objects only when they are asked for. */
  readonly #objects: (Collider | undefined)[] = [];
  /** By slot too, so that finding an object need not read it, which would miss the cache. */
  readonly #generations: number[] = [];
  /** The objects of colliders that have gone, in case a rollback returns them. */
  #retired: WeakMap<Identity, Collider> | undefined;
  /** Those that went since the last step, and in the step before: what events may still name. */
  #justGone: Map<bigint, Identity> | undefined;
  #goneBefore: Map<bigint, Identity> | undefined;

  constructor(readonly world: World) {}

  at(m: Instance, p: number): Collider | null {
    const { i32 } = m, generation = i32[p >> 2], slot = i32[(p >> 2) + 1];
    if ((generation | slot) === 0) return null;
    const known = this.#objects[slot];
    return known !== undefined && this.#generations[slot] === generation ? known : this.get(m.u64[p >> 3]);
  }

  of(collider: unknown, name: string): bigint {
    if (!(collider instanceof Collider)) throw wrongType(collider, name, 'a Collider');
    if (collider.world !== this.world) throw new VachamError('otherWorld', `\`${name}\` is a collider of another world`);
    if (collider.removed) throw new VachamError('staleId', `\`${name}\` has been removed from its world`);
    return collider.id;
  }

  /** The object for an id, which is a removed one if the world does not hold it. */
  get(id: bigint): Collider {
    const live = this.identities[Number(id >> 32n)];
    if (live?.id === id) return (this.#objects[live.slot] ??= this.#objectOf(live).setRemoved(false));
    return this.#objectOf(this.#justGone?.get(id) ?? this.#goneBefore?.get(id) ?? identityOf(id));
  }

  add(identity: Identity): void {
    // Filling the gap keeps the arrays dense.
    while (this.identities.length <= identity.slot) {
      this.identities.push(undefined);
      this.#objects.push(undefined);
      this.#generations.push(0);
    }
    this.identities[identity.slot] = identity;
    this.#generations[identity.slot] = identity.generation;
    // The game may hold the object of one that comes back, so that must work again at once.
    this.#objects[identity.slot] = this.#retired?.get(identity)?.setRemoved(false);
  }

  remove(slot: number): void {
    const identity = this.identities[slot], object = this.#objects[slot];
    if (identity === undefined) return;
    if (object) (this.#retired ??= new WeakMap()).set(identity, object.setRemoved(true));
    // A world that never steps has no events, and would keep these for ever.
    if (this.world.steps > 0) (this.#justGone ??= new Map()).set(identity.id, identity);
    this.identities[slot] = this.#objects[slot] = undefined;
  }

  /** Makes it hold exactly these, which are by slot. */
  assign(identities: readonly (Identity | undefined)[]): void {
    for (let slot = 0; slot < Math.max(identities.length, this.identities.length); slot++) {
      const wanted = identities[slot];
      if (wanted === this.identities[slot]) continue;
      this.remove(slot);
      if (wanted) this.add(wanted);
    }
  }

  /** Forgets the colliders that no event can name from now on. */
  step(): void {
    this.#goneBefore = this.#justGone;
    this.#justGone = undefined;
  }

  #objectOf(identity: Identity): Collider {
    return this.#retired?.get(identity) ?? new Collider(this.world, identity);
  }
}
