import { type BuiltInSystem, NOT_NEGATIVE, Playable, type Simulation, Team, Transform } from '../body/index.ts';
import { defineComponentWith, IntList, type Query, type Store } from '../ecs/index.ts';
import { checkInteger, checkKeys, cosDegrees } from '../math/index.ts';
import type { Observer } from './check-sight.ts';
import { Cull, OBSERVER } from './cull.ts';
import { Look, type SightVerdict } from './look.ts';
import { readSightOptions, SIGHT_KEYS, type SightOptions } from './sight-options.ts';
import { Sightings } from './sightings.ts';

export interface SenseOptions extends SightOptions {
  /** It looks once in this many ticks, staggered by slot, and keeps what it saw in between. Default 1. */
  every?: number;
}

/** Makes an entity look for hostile players and team members, and raise `spotted` and `lost`. */
export const Sight = defineComponentWith(
  'Sight',
  {
    range: 'f32',
    loseRange: 'f32',
    fov: 'f32',
    nearRadius: 'f32',
    rays: 'u8',
    minRays: 'u8',
    parallel: 'bool',
    every: 'u8',
  },
  {
    ranges: {
      range: NOT_NEGATIVE,
      loseRange: NOT_NEGATIVE,
      fov: [0, 360],
      nearRadius: NOT_NEGATIVE,
      rays: [1, 5],
      minRays: [1, 5],
      every: [1, 255],
    },
  },
  (options: SenseOptions = {}) => {
    checkKeys('"sight"', options, [...SIGHT_KEYS, 'every']);
    return { ...readSightOptions(options), every: checkInteger('Sight\'s "every"', options.every ?? 1, 1, 255) };
  },
);

/** Covers the rounding of the 32-bit cull, as a share of a distance. */
const GENEROUS = 1e-4;

/** Runs the sight test for a world's observers. */
export class Eyes {
  readonly store: Store<typeof Sight.schema>;
  readonly sightings: Sightings;
  readonly #sim: Simulation;
  readonly #observers: Query;
  /** Those who can be seen: players without a team, then members of one. */
  readonly #targets: readonly Query[];
  readonly #cull: Cull;
  readonly #look: Look;
  /** The slots of those who look in this tick, and of those they may see. */
  readonly #looking = new IntList();
  readonly #visible = new IntList();
  /** The cosine of half of each slot's cone, and the cone it was worked out for. */
  #cosines = new Float64Array(0);
  #fovs = new Float32Array(0);
  /** The teams that anyone looks for in this tick, and the mean reach of those who look. */
  #wantedTeams = 0;
  #meanReach = 0;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.store = sim.ecs.store(Sight);
    this.sightings = new Sightings(sim);
    this.#observers = sim.ecs.query([Sight, Transform]);
    this.#targets = [sim.ecs.query([Playable, Transform], [Team]), sim.ecs.query([Team, Transform])];
    this.#cull = new Cull(sim.ecs.arena);
    this.#look = new Look(sim.level);
  }

  /** Whether an entity takes a fresh look in this tick. */
  looksNow(slot: number): boolean {
    const every = this.store.fields.every[slot]!;
    return every <= 1 || (((this.#sim.tick | 0) + slot) & 0x3fffffff) % every === 0;
  }

  sense(): void {
    if (this.#observers.refresh() === 0 && this.sightings.table.count === 0) return;
    this.#sim.level.sync();
    this.#listObservers();
    this.#listTargets();
    this.sightings.begin();
    const count = this.#visible.length > 0 ? this.#looking.length : 0;
    for (let next = 0; next < count; ) {
      next = this.#cull.run(next, count);
      this.#castRays();
    }
    this.sightings.end(this);
  }

  /** Why one entity does or doesn't see another as things stand, whatever their teams. */
  verdict(observer: number, target: number): SightVerdict {
    this.#sim.level.sync();
    this.#lookFrom(observer);
    this.#look.cosine = cosDegrees(this.store.fields.fov[observer]! / 2);
    this.#lookAt(observer, target, this.sightings.sees(observer, target));
    return this.#look.verdict(this.store.fields.minRays[observer]!);
  }

  /** The share of its rays, from 0 to 1, with which an observer that looked in this tick sees a target. */
  exposure(observer: number, target: number): number {
    this.#lookFrom(observer);
    this.#look.cosine = this.#cosines[observer]!;
    this.#lookAt(observer, target, true);
    return this.#look.count(this.#look.rays) / this.#look.rays;
  }

  /** An entity's eye, as `checkSight` and `sightCone` take it. */
  observerAt(slot: number): Observer {
    const { x, y, headingX, headingY } = this.#sim.transforms.table.read(slot);
    const { range, loseRange, fov, nearRadius, rays, minRays, parallel } = this.store.table.read(slot);
    const heading = { x: headingX, y: headingY };
    const sampling = { rays: rays as 1 | 3 | 5, minRays, spread: parallel ? 'parallel' : 'fan' } as const;
    const entity = this.#sim.ecs.handleAt(slot);
    return { x, y, heading, range, loseRange: Math.max(range, loseRange), fov, nearRadius, ...sampling, entity };
  }

  #listObservers(): void {
    const sim = this.#sim;
    const count = this.#observers.refresh();
    const { slots } = this.#observers;
    this.#cull.observers.reserve(8 * count);
    if (this.#fovs.length < this.store.table.count) {
      this.#fovs = new Float32Array(sim.ecs.capacity).fill(-1);
      this.#cosines = new Float64Array(sim.ecs.capacity);
    }
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const { range, loseRange, fov, nearRadius } = this.store.fields;
    const { hostility } = sim.globals.fields;
    const { every } = this.store.fields;
    const teamed = sim.teams.members.fields.bits;
    const playable = sim.playables.members.fields.bits;
    const { id } = sim.teams.fields;
    const fovs = this.#fovs;
    const cosines = this.#cosines;
    const records = this.#cull.observers.view;
    const bits = this.#cull.observerBits;
    let wantedTeams = 0;
    let totalReach = 0;
    this.#looking.length = 0;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (every[slot]! > 1 && !this.looksNow(slot)) continue;
      if (fovs[slot] !== fov[slot]) {
        fovs[slot] = fov[slot]!;
        cosines[slot] = cosDegrees(fov[slot]! / 2);
      }
      const at = 8 * this.#looking.length;
      const reach = Math.max(range[slot]!, loseRange[slot]!, nearRadius[slot]!) * (1 + GENEROUS);
      const bit = 1 << (slot & 31);
      const teams = hostility[teamed[slot >> 5]! & bit ? id[slot]! : playable[slot >> 5]! & bit ? 0 : 1]!;
      this.#looking.push(slot);
      records[at + OBSERVER.x] = x[slot]!;
      records[at + OBSERVER.y] = y[slot]!;
      records[at + OBSERVER.headingX] = headingX[slot]!;
      records[at + OBSERVER.headingY] = headingY[slot]!;
      records[at + OBSERVER.reach] = reach;
      records[at + OBSERVER.cosine] = cosines[slot]! - GENEROUS;
      records[at + OBSERVER.near] = nearRadius[slot]! * (1 + GENEROUS);
      bits[at + OBSERVER.teams] = teams;
      wantedTeams |= teams;
      // Whole numbers, because V8 boxes a float that outlives a long loop.
      totalReach += Math.ceil(Math.min(reach, 1e4) / 16) | 0;
    }
    this.#wantedTeams = wantedTeams;
    this.#meanReach = 16 * Math.ceil(totalReach / Math.max(1, this.#looking.length));
  }

  #listTargets(): void {
    const sim = this.#sim;
    const visible = this.#visible;
    visible.length = 0;
    for (let kind = 0; kind < 2; kind++) {
      const query = this.#targets[kind]!;
      for (let i = 0, count = query.refresh(); i < count; i++) {
        const slot = query.slots[i]!;
        if ((this.#wantedTeams >> sim.teamOf(slot)) & 1 && !sim.isSpent(slot)) visible.push(slot);
      }
    }
    const { grid, margins, teams } = this.#cull;
    margins.reserve(visible.length);
    teams.reserve(visible.length);
    // A handful of targets is quickest tried all at once, in one square.
    grid.build(visible.items, visible.length, sim.transforms.fields, visible.length <= 8 ? 1e30 : this.#meanReach);
    for (let entry = 0; entry < grid.count; entry++) {
      const slot = grid.slots.view[entry]!;
      // Its width: a side ray's end is at most one radius further ahead, and at most one further away.
      margins.view[entry] = 2 * sim.radiusOf(slot);
      teams.view[entry] = 1 << sim.teamOf(slot);
    }
  }

  #castRays(): void {
    const { grid, margins } = this.#cull;
    const pairs = this.#cull.pairs.view;
    const targets = grid.slots.view;
    const targetX = grid.x.view;
    const targetY = grid.y.view;
    const widths = margins.view;
    const looking = this.#looking.items;
    const { range, loseRange, minRays } = this.store.fields;
    const { handle } = this.#sim.ecs.entities.fields;
    const anyObstacles = this.#sim.level.obstacles.count > 0;
    const { sightings } = this;
    const look = this.#look;
    for (let at = 1, end = 1 + 2 * pairs[0]!, last = -1; at < end; at += 2) {
      const observer = looking[pairs[at]!]!;
      const entry = pairs[at + 1]!;
      const target = targets[entry]!;
      if (observer === target) continue;
      if (observer !== last) {
        this.#lookFrom(observer);
        look.cosine = this.#cosines[observer]!;
        last = observer;
      }
      look.targetX = targetX[entry]!;
      look.targetY = targetY[entry]!;
      look.radius = 0.5 * widths[entry]!;
      look.range = range[observer]!;
      if (anyObstacles) look.ray.ignoreB = handle[target]!;
      const dx = look.targetX - look.eyeX;
      const dy = look.targetY - look.eyeY;
      const squared = dx * dx + dy * dy;
      // Only near the end of its range does it matter whether it saw this target before.
      if (squared + look.radius * look.radius > look.range * look.range * (1 - GENEROUS)) {
        if (sightings.saw(observer, target)) look.range = Math.max(look.range, loseRange[observer]!);
        const reach = Math.max(look.range, look.nearRadius);
        if (squared > reach * reach * (1 + GENEROUS)) continue;
      }
      if (look.count(minRays[observer]!) >= minRays[observer]!) sightings.add(observer, target);
    }
  }

  #lookFrom(slot: number): void {
    const { x, y, headingX, headingY } = this.#sim.transforms.fields;
    const { nearRadius, rays, parallel } = this.store.fields;
    const look = this.#look;
    const length = Math.sqrt(headingX[slot]! * headingX[slot]! + headingY[slot]! * headingY[slot]!);
    look.eyeX = x[slot]!;
    look.eyeY = y[slot]!;
    look.headingX = headingX[slot]! / length;
    look.headingY = headingY[slot]! / length;
    look.nearRadius = nearRadius[slot]!;
    look.rays = rays[slot]!;
    look.parallel = parallel[slot] === 1;
    look.ray.ignoreA = this.#sim.ecs.handleAt(slot);
  }

  #lookAt(observer: number, target: number, tracking: boolean): void {
    const sim = this.#sim;
    const { range, loseRange } = this.store.fields;
    const look = this.#look;
    look.range = tracking ? Math.max(range[observer]!, loseRange[observer]!) : range[observer]!;
    look.targetX = sim.transforms.fields.x[target]!;
    look.targetY = sim.transforms.fields.y[target]!;
    look.radius = sim.radiusOf(target);
    look.ray.ignoreB = sim.ecs.handleAt(target);
  }
}

export const sightSystem: BuiltInSystem = {
  name: 'sight',
  phase: 'sense',
  create(sim) {
    const eyes = sim.shared(Eyes);
    return () => eyes.sense();
  },
};
