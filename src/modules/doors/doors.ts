import { Collider, Obstacle, type Simulation, spatialIndexOf, Transform } from '../../core/bodies/index.ts';
import { IntList, type Query, type Store } from '../../core/ecs/index.ts';
import { lengthOf, type Point } from '../../core/math/index.ts';
import { crossBox } from '../../core/space/index.ts';
import type { World } from '../../core/world/index.ts';
import type { DoorKeys, Walkers } from '../walkers/index.ts';
import { DoorLock, SEPARATOR, SIDES } from './open-for.ts';

/** The gap at which a walker opens a door that is on its path, in world units. */
const REACH = 8;

/** A path that runs this little into a door only grazes it. */
const GRAZE = 0.05;

/** Opens doors for the walkers that pass them, and for the searches that plan their paths. */
export class Doors implements DoorKeys {
  readonly store: Store<typeof DoorLock.schema>;
  readonly #world: World;
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #obstacles: Store<typeof Obstacle.schema>;
  readonly #doors: Query;
  /** The shut doors that stand open for a search, and the team for all of whose walkers they are right, or -1. */
  readonly #unlocked = new IntList();
  #team = -1;

  constructor(world: World, walkers: Walkers) {
    const { sim } = world;
    this.#world = world;
    this.#sim = sim;
    this.#walkers = walkers;
    this.store = sim.ecs.store(DoorLock);
    this.#obstacles = sim.ecs.store(Obstacle);
    this.#doors = sim.ecs.query([DoorLock, Obstacle, Transform, Collider]);
  }

  admits(door: number, slot: number): boolean {
    if ((this.store.fields.teams[door]! >>> this.#sim.teamOf(slot)) & 1) return true;
    return (
      this.store.fields.names[door] !== 0 &&
      this.namesOf(door).includes(this.#world.nameOf(this.#sim.ecs.handleAt(slot)))
    );
  }

  namesOf(door: number): string[] {
    const names = this.#sim.ecs.heap.textAt(this.store.fields.names[door]!);
    return names === '' ? [] : names.split(SEPARATOR);
  }

  /** Whether a point is on a side from which a door opens. */
  opensFrom(door: number, point: Point): boolean {
    const { x, y } = this.#sim.transforms.fields;
    const { from } = this.store.fields;
    if (from[door] === 0) return true;
    const side = SIDES[from[door]! - 1];
    const offset = side === 'left' || side === 'right' ? point.x - x[door]! : point.y - y[door]!;
    return side === 'left' || side === 'above' ? offset < 0 : offset > 0;
  }

  unlockFor(slot: number): void {
    if (this.store.size === 0 || this.#team === this.#sim.teamOf(slot)) return;
    this.relock();
    this.#team = this.#sim.teamOf(slot);
    for (let i = 0, count = this.#doors.refresh(); i < count; i++) {
      const door = this.#doors.slots[i]!;
      if (this.#obstacles.fields.open[door]) continue;
      if (this.admits(door, slot)) this.#unlocked.push(door);
      if (this.store.fields.names[door] !== 0) this.#team = -1;
    }
    this.#setUnlocked(1);
  }

  /** No way is lost by this: the path has already led to the side that the first such door would let it out on. */
  bar(slot: number): boolean {
    const { items, length } = this.#unlocked;
    const { open } = this.#obstacles.fields;
    let first = -1;
    for (let i = 0, nearest = Infinity; i < length; i++) {
      const door = items[i]!;
      const entry = open[door] && this.store.fields.from[door] ? this.entryOf(door, slot, nearest) : undefined;
      if (!entry || this.opensFrom(door, entry)) continue;
      first = door;
      nearest = entry.walked;
    }
    if (first < 0) return false;
    open[first] = 0;
    this.#team = -1;
    this.#obstacles.table.touch();
    this.#sim.level.sync();
    return true;
  }

  relock(): void {
    this.#setUnlocked(0);
    this.#unlocked.length = 0;
    this.#team = -1;
  }

  /** Opens the doors that are about to be passed, and shuts those that have been. One that the game opened stays open. */
  run(): void {
    if (this.store.size === 0) return;
    for (let i = 0, count = this.#doors.refresh(); i < count; i++) {
      const door = this.#doors.slots[i]!;
      const { open } = this.#obstacles.fields;
      const { held } = this.store.fields;
      if (!open[door]) held[door] = 0;
      if (open[door] && !held[door]) continue;
      const user = this.#userOf(door);
      if (user >= 0 === (open[door] === 1)) continue;
      open[door] = held[door] = +(user >= 0);
      this.#obstacles.table.touch();
      const { ecs } = this.#sim;
      this.#sim.announce(user >= 0 ? 'opened' : 'shut', door, user >= 0 ? ecs.handleAt(user) : 0, ecs.handleAt(door));
    }
  }

  /** Whether a walker may open a door, and its path runs into it from a side that opens, within some world units. */
  letsThrough(door: number, slot: number, within: number): boolean {
    const entry = this.admits(door, slot) ? this.entryOf(door, slot, within) : undefined;
    return entry !== undefined && this.opensFrom(door, entry);
  }

  /** Where a walker's path first runs into a door, if it does within some world units. */
  entryOf(door: number, slot: number, within: number): (Point & { walked: number }) | undefined {
    const { x, y } = this.#sim.transforms.fields;
    const { width, height } = this.#sim.colliders.fields;
    const across = 0.5 * (width[door]! + width[slot]!) - GRAZE;
    const down = 0.5 * (height[door]! + height[slot]!) - GRAZE;
    const box = { left: x[door]! - across, right: x[door]! + across, top: y[door]! - down, bottom: y[door]! + down };
    const path = this.#walkers.pathOf(slot);
    for (let i = 1, walked = 0; i < path.length && walked <= within; i++) {
      const [from, to] = [path[i - 1]!, path[i]!];
      const length = lengthOf(to.x - from.x, to.y - from.y);
      const { enter, leave } = crossBox(from, to, box);
      const first = Math.max(0, enter);
      if (first <= Math.min(1, leave) && walked + first * length <= within)
        return {
          x: from.x + first * (to.x - from.x),
          y: from.y + first * (to.y - from.y),
          walked: walked + first * length,
        };
      walked += length;
    }
    return undefined;
  }

  #setUnlocked(open: number): void {
    const { items, length } = this.#unlocked;
    if (length === 0) return;
    for (let i = 0; i < length; i++) this.#obstacles.fields.open[items[i]!] = open;
    this.#obstacles.table.touch();
    this.#sim.level.sync();
  }

  /** The lowest slot that needs a door open, or -1: a walker about to pass, or any body in the open doorway. */
  #userOf(door: number): number {
    const { transforms, colliders, velocities } = this.#sim;
    const index = spatialIndexOf(this.#sim);
    const { x, y } = transforms.fields;
    const { width, height } = colliders.fields;
    index.left = x[door]! - 0.5 * width[door]! - REACH;
    index.right = x[door]! + 0.5 * width[door]! + REACH;
    index.top = y[door]! - 0.5 * height[door]! - REACH;
    index.bottom = y[door]! + 0.5 * height[door]! + REACH;
    index.gather();
    let user = -1;
    for (let i = 0; i < index.found.length; i++) {
      const slot = index.found.items[i]!;
      if (slot === door || !velocities.has(slot) || !colliders.has(slot) || (user >= 0 && slot > user)) continue;
      const gap = Math.max(
        Math.abs(x[slot]! - x[door]!) - 0.5 * (width[slot]! + width[door]!),
        Math.abs(y[slot]! - y[door]!) - 0.5 * (height[slot]! + height[door]!),
      );
      const inDoorway = gap < 0 && this.#obstacles.fields.open[door] === 1;
      const mayOpen = gap <= REACH && this.#walkers.store.has(slot) && !this.#sim.isStunned(slot);
      if (inDoorway || (mayOpen && this.letsThrough(door, slot, 4 * REACH))) user = slot;
    }
    return user;
  }
}
