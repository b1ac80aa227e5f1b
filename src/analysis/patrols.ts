import { Obstacle, Playable, Transform } from '../core/bodies/index.ts';
import { type Entity, slotOf } from '../core/ecs/index.ts';
import { type Bounds, lengthOf } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import type { Look } from '../modules/sight/index.ts';
import { eyesIn, lookFrom, Sight } from '../modules/sight/index.ts';
import { Intruder } from './intruder.ts';

/** Seconds between samples of a patrol. */
const SAMPLE_SECONDS = 0.05;
/** The most poses kept in all. A scene with thousands of watchers is followed for less long. */
const MAX_POSES = 4_000_000;
/** Within this many world units, and facing alike, a watcher is back where it was. */
const SAME_PLACE = 2;

/** One enemy that looks for the player, and where it goes when nothing disturbs it. */
export class Watcher {
  readonly entity: Entity;
  readonly radius: number;
  /** How far it can notice anyone. */
  readonly reach: number;
  /** The box round everywhere it has been. */
  readonly bounds: Bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  /** For each sample, x, y and the heading's x and y. */
  readonly poses: number[] = [];
  readonly #look: Look;
  readonly #minRays: number;
  readonly #sight: { range: number; nearRadius: number };
  readonly #intruder: Intruder;

  constructor(world: World, entity: Entity, intruder: Intruder) {
    const { look, sight } = lookFrom(world.level, eyesIn(world).observerAt(slotOf(entity)));
    this.entity = entity;
    this.radius = world.sim.radiusOf(slotOf(entity));
    this.reach = Math.max(sight.range, sight.nearRadius);
    this.#look = look;
    this.#sight = sight;
    this.#intruder = intruder;
    this.#minRays = sight.minRays;
  }

  add(x: number, y: number, headingX: number, headingY: number): void {
    const { bounds } = this;
    this.poses.push(x, y, headingX, headingY);
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.max(bounds.bottom, y);
  }

  /** Whether it stands and faces exactly as in the sample before. */
  isStill(sample: number): boolean {
    const { poses } = this;
    const at = 4 * sample;
    return (
      poses[at] === poses[at - 4] &&
      poses[at + 1] === poses[at - 3] &&
      poses[at + 2] === poses[at - 2] &&
      poses[at + 3] === poses[at - 1]
    );
  }

  /** Whether it would see a body there, by the same test as the simulation. */
  sees(sample: number, x: number, y: number, radius: number): boolean {
    const look = this.#look;
    look.eyeX = this.poses[4 * sample]!;
    look.eyeY = this.poses[4 * sample + 1]!;
    look.headingX = this.poses[4 * sample + 2]!;
    look.headingY = this.poses[4 * sample + 3]!;
    const dx = x - look.eyeX;
    const dy = y - look.eyeY;
    const distance = lengthOf(dx, dy);
    if (distance > this.reach) return false;
    const touches = this.#intruder.isFelt && Math.max(Math.abs(dx), Math.abs(dy)) <= radius + this.radius;
    look.nearRadius = touches ? Infinity : this.#sight.nearRadius;
    if (
      distance > look.nearRadius &&
      dx * look.headingX + dy * look.headingY + 2 * radius + 0.01 < distance * look.cosine
    )
      return false;
    look.targetX = x;
    look.targetY = y;
    look.radius = radius;
    look.range = this.#sight.range * this.#intruder.visibilityIn(look);
    return !this.#intruder.isCovered(look) && look.count(this.#minRays) >= this.#minRays;
  }

  /** The samples in one round of its patrol: 1 if it never moves, and undefined if it hasn't repeated yet. */
  cycle(): number | undefined {
    const { poses } = this;
    const last = poses.length / 4 - 1;
    const alike = (a: number, b: number, slack: number): boolean =>
      lengthOf(poses[4 * a]! - poses[4 * b]!, poses[4 * a + 1]! - poses[4 * b + 1]!) <= slack * SAME_PLACE &&
      poses[4 * a + 2]! * poses[4 * b + 2]! + poses[4 * a + 3]! * poses[4 * b + 3]! > 1 - 0.02 * slack * slack;
    const repeats = (period: number): boolean => {
      for (let sample = last; sample > last / 2; sample--) if (!alike(sample, sample - period, 2)) return false;
      return true;
    };
    let still = true;
    for (let sample = last; still && sample > last / 2; sample--) still = this.isStill(sample);
    if (still) return 1;
    for (let period = 10; period <= last / 2; period++)
      if (alike(last, last - period, 1) && repeats(period)) return period;
    return undefined;
  }
}

/** Runs a world without its players, and keeps where each watcher stood and looked. */
export class Patrols {
  /** The world being run. Its level is the one that the watchers look through. */
  readonly world: World;
  readonly watchers: readonly Watcher[];
  readonly intruder: Intruder;
  /** Ticks from one sample to the next. Sample 0 is the start. */
  readonly every: number;
  samples = 0;

  /** It takes the world over. */
  constructor(world: World) {
    const { sim } = world;
    const [player] = world.query(Playable);
    const team = player === undefined ? 0 : sim.teamOf(slotOf(player));
    const watching = (entity: Entity): boolean =>
      !world.hasComponent(entity, Playable) &&
      ((sim.globals.fields.hostility[sim.teamOf(slotOf(entity))]! >> team) & 1) === 1;
    const intruder = new Intruder(world, player);
    this.world = world;
    this.intruder = intruder;
    this.every = Math.max(1, Math.round(SAMPLE_SECONDS * world.tickRate));
    this.watchers = world
      .query(Sight, Transform)
      .filter(watching)
      .map((entity) => new Watcher(world, entity, intruder));
    // Hordes have nobody to chase now, and would only slow the run.
    for (const entity of world.query()) {
      const hunter = ['kamikaze', 'swarmer'].includes(world.kindOf(entity)) && !world.hasComponent(entity, Obstacle);
      if (hunter || world.hasComponent(entity, Playable)) world.destroyEntity(entity);
    }
  }

  /** Runs on until `seconds` are covered, or as many as there is room for. Returns the last tick covered. */
  cover(seconds: number): number {
    const { world, watchers } = this;
    const wanted = Math.min(
      Math.ceil((seconds * world.tickRate) / this.every),
      Math.floor(MAX_POSES / watchers.length),
    );
    for (; this.samples <= wanted; this.samples++) {
      while (watchers.length > 0 && world.tick < this.samples * this.every) world.step();
      const { x, y, headingX, headingY } = world.sim.transforms.fields;
      for (const watcher of watchers) {
        const slot = slotOf(watcher.entity);
        if (world.isAlive(watcher.entity)) watcher.add(x[slot]!, y[slot]!, headingX[slot]!, headingY[slot]!);
      }
    }
    world.sim.level.sync();
    return wanted * this.every;
  }
}
