import type { SpatialIndex, Status } from '../../core/bodies/index.ts';
import {
  FARTHEST,
  NOT_NEGATIVE,
  SelfMoved,
  type Simulation,
  Team,
  Transform,
  Velocity,
} from '../../core/bodies/index.ts';
import type { ComponentData, ComponentType } from '../../core/ecs/index.ts';
import { defineComponent, EVENT, type Query, type Store, slotOf } from '../../core/ecs/index.ts';
import { clamp, cosDegrees, lengthOf, sinDegrees, Vector } from '../../core/math/index.ts';
import type { Kind, World } from '../../core/world/index.ts';
import { ARROW, DISTANCE } from './arms.ts';
import { FreeFlight } from './free-flight.ts';
import { Launch } from './launch.ts';
import type { SlotSet } from './shot.ts';
import { Shot } from './shot.ts';

/** The `team` of a projectile that has yet to take its shooter's. */
const UNKNOWN = 32;

/** Flies along its Velocity for `range` more world units, hits once, or lodges for `linger` more seconds. */
export const Projectile = defineComponent(
  'Projectile',
  {
    shooter: 'entity',
    team: 'u8',
    radius: 'f32',
    damage: 'f32',
    range: 'f32',
    linger: 'f32',
    friendlyFire: 'bool',
    lodged: 'bool',
  },
  {
    module: 'combat',
    pooled: true,
    defaults: { team: UNKNOWN, radius: ARROW.radius, damage: ARROW.damage, range: ARROW.range, linger: ARROW.linger },
    ranges: { team: [0, UNKNOWN], radius: DISTANCE, damage: NOT_NEGATIVE, range: DISTANCE, linger: NOT_NEGATIVE },
  },
);

/** What `Projectiles.move` returns when it meets no victim. */
export const [NOTHING, A_WALL] = [-1, -2];

/** Makes and flies projectiles. */
export class Projectiles {
  readonly store: Store<typeof Projectile.schema>;
  /** What `launch` makes. */
  readonly next = new Launch();
  /** The last move. */
  readonly shot: Shot;
  /** How long `move` may fly. It takes off what it used. */
  seconds = 0;
  readonly #world: World;
  readonly #sim: Simulation;
  readonly #arrow: Kind;
  readonly #selfMoved: Store;
  readonly #blow = { direction: new Vector() };
  readonly #free: FreeFlight;
  #all: Query;
  #teamed: Query;

  /** `arrow` is the built-in kind, whose components need no recipe. */
  constructor(world: World, targets: SpatialIndex, arrow: Kind) {
    const { sim } = world;
    this.#world = world;
    this.#sim = sim;
    this.#arrow = arrow;
    this.store = sim.ecs.store(Projectile);
    this.#all = sim.ecs.query([Projectile, Transform, Velocity]);
    this.#teamed = sim.ecs.query([Projectile, Team]);
    this.#selfMoved = sim.ecs.store(SelfMoved);
    this.#free = new FreeFlight(sim, this.store, targets.queries);
    this.shot = new Shot(sim, targets);
  }

  /** Leaves the projectiles that have a component to the module that owns it. */
  leaveAlone(type: ComponentType): void {
    this.#all = this.#sim.ecs.query([Projectile, Transform, Velocity], [type]);
    this.#teamed = this.#sim.ecs.query([Projectile, Team], [type]);
  }

  status(slot: number): Status | undefined {
    if (!this.store.has(slot)) return undefined;
    return { state: this.store.fields.lodged[this.store.rowOf(slot)] ? 'lodged' : 'flying', target: 0 };
  }

  /** Makes the projectile that `next` describes and returns its slot, or -1 in a full world. It may grow the arena. */
  launch(): number {
    const { ecs, identities, transforms, velocities, interpolation, events } = this.#sim;
    const { next, store } = this;
    const kind = next.kind ?? this.#world.lookup.kind('arrow');
    const recipe = kind === this.#arrow ? undefined : this.#recipe(kind);
    const slot = ecs.create();
    if (slot < 0) {
      next.announce(events, 'overflow', 'capacity');
      return -1;
    }
    if (recipe) this.#apply(recipe, slot);
    else transforms.fields.scale[transforms.add(slot)] = 1;
    const row = store.add(slot);
    this.#selfMoved.add(slot);
    velocities.add(slot);
    identities.fields.kind[identities.add(slot)] = kind.id;
    const { x, y, headingX, headingY } = transforms.fields;
    x[slot] = next.x;
    y[slot] = next.y;
    headingX[slot] = cosDegrees(next.angle) + 0;
    headingY[slot] = sinDegrees(next.angle) + 0;
    velocities.fields.x[slot] = headingX[slot]! * next.speed;
    velocities.fields.y[slot] = headingY[slot]! * next.speed;
    const { shooter, team, radius, damage, range, linger, friendlyFire } = store.fields;
    shooter[row] = next.shooter;
    team[row] = next.team;
    radius[row] = next.radius;
    damage[row] = next.damage;
    range[row] = next.range;
    linger[row] = next.linger;
    friendlyFire[row] = +next.friendlyFire;
    const event = next.announceShot(events);
    events.numbers[event + EVENT.other] = ecs.handleAt(slot);
    interpolation.forget(slot);
    this.#world.tuning.apply(kind.id, slot);
    return slot;
  }

  /** Moves a spawned projectile's Team into its own field, since whatever has a Team is looked for. */
  takeTeams(): void {
    const { teams } = this.#sim;
    for (let i = 0, count = this.#teamed.refresh(); i < count; i++) {
      const slot = this.#teamed.slots[i]!;
      this.store.fields.team[this.store.rowOf(slot)] = teams.fields.id[slot]!;
      teams.remove(slot);
    }
  }

  fly(): void {
    const { doomed } = this.#sim.ecs;
    const { rest } = this.#free;
    for (let i = 0, count = this.#free.run(this.#all); i < count; i++) {
      const slot = rest.view[i]! >> 1;
      if (!doomed.has(slot)) this.flyPlain(slot, (rest.view[i]! & 1) === 1);
    }
  }

  /** One tick of a projectile that flies straight, hits once and lodges. Unless `nearBodies`, it looks only for walls. */
  flyPlain(slot: number, nearBodies = true): void {
    const sim = this.#sim;
    const { ecs, dt } = sim;
    const { shooter, damage, range, linger, lodged } = this.store.fields;
    const row = this.store.rowOf(slot);
    if (lodged[row]) {
      if (linger[row]! > 1.5 * dt) linger[row]! -= dt;
      else ecs.destroy(slot);
      return;
    }
    this.seconds = dt;
    const met = this.move(slot, undefined, nearBodies);
    if (met === A_WALL) {
      this.lodge(slot);
      return;
    }
    if (met !== NOTHING) {
      this.report('hit', slot, met);
      this.#blow.direction.x = sim.transforms.fields.headingX[slot]!;
      this.#blow.direction.y = sim.transforms.fields.headingY[slot]!;
      sim.hurt(met, damage[row]!, shooter[row]!, this.#blow);
    }
    if (met !== NOTHING || range[row] === 0) ecs.destroy(slot);
  }

  /** The teams that a projectile harms, a bit each. */
  teamsHitBy(slot: number): number {
    const sim = this.#sim;
    const { shooter, team, friendlyFire } = this.store.fields;
    const row = this.store.rowOf(slot);
    if (team[row] === UNKNOWN) team[row] = sim.teamOf(sim.ecs.isAlive(shooter[row]!) ? slotOf(shooter[row]!) : slot);
    return friendlyFire[row] ? -1 : sim.globals.fields.hostility[team[row]!]!;
  }

  /** Flies a projectile up to the first thing that it meets. Returns the slot of that victim, `A_WALL` or `NOTHING`. */
  move(slot: number, passed?: SlotSet, nearBodies = true): number {
    const sim = this.#sim;
    const { shooter, radius, range } = this.store.fields;
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const velocity = sim.velocities.fields;
    const { shot, seconds } = this;
    const row = this.store.rowOf(slot);
    const teams = this.teamsHitBy(slot);
    const speed = lengthOf(velocity.x[slot]!, velocity.y[slot]!);
    const time = speed * seconds > range[row]! ? range[row]! / speed : seconds;
    shot.x = x[slot]!;
    shot.y = y[slot]!;
    shot.dx = velocity.x[slot]! * time;
    shot.dy = velocity.y[slot]! * time;
    shot.radius = radius[row]!;
    shot.ignore = shooter[row]!;
    const walled = shot.runWalls();
    const obstacle = walled && shot.hitEntity !== 0 ? slotOf(shot.hitEntity) : -1;
    const breakable = obstacle >= 0 && sim.healths.has(obstacle) && (teams >> sim.teamOf(obstacle)) & 1;
    const victim =
      nearBodies && shot.runBodies(teams, false, slot, passed) ? shot.body : breakable ? obstacle : NOTHING;
    x[slot] = clamp(shot.x + shot.dx * shot.time, -FARTHEST, FARTHEST);
    y[slot] = clamp(shot.y + shot.dy * shot.time, -FARTHEST, FARTHEST);
    // One that may fly on in this tick pays only for the part that it has flown.
    const share = passed ? shot.time : 1;
    range[row] = time < seconds && share === 1 ? 0 : Math.max(0, range[row]! - speed * time * share);
    this.seconds -= time * share;
    if (speed > 0) {
      headingX[slot] = velocity.x[slot]! / speed;
      headingY[slot] = velocity.y[slot]! / speed;
    }
    return victim === NOTHING && walled ? A_WALL : victim;
  }

  /** Stops a projectile in the wall that its last move met. */
  lodge(slot: number): void {
    const { x, y } = this.#sim.velocities.fields;
    this.report('lodged', slot, this.shot.hitEntity !== 0 ? slotOf(this.shot.hitEntity) : -1);
    this.store.fields.lodged[this.store.rowOf(slot)] = 1;
    x[slot] = y[slot] = 0;
  }

  /** Raises an event of a projectile in its shooter's name, and returns where its numbers start. */
  report(type: 'hit' | 'lodged' | 'exploded', slot: number, target: number, detail = ''): number {
    const sim = this.#sim;
    const row = this.store.rowOf(slot);
    const event = sim.emit(type, slot, target, detail);
    const { numbers } = sim.events;
    numbers[event + EVENT.source] = this.store.fields.shooter[row]!;
    numbers[event + EVENT.other] = sim.ecs.handleAt(slot);
    if (type === 'hit') numbers[event + EVENT.value] = this.store.fields.damage[row]!;
    return event;
  }

  #recipe(kind: Kind): ComponentData[] {
    const { x, y, angle } = this.next;
    return this.#world.spawnOptions.build(kind, { x, y, heading: [cosDegrees(angle), sinDegrees(angle)] });
  }

  /** Gives a projectile the components of a game's own kind. Its side is its shooter's. */
  #apply(recipe: readonly ComponentData[], slot: number): void {
    for (const { type, values } of recipe) {
      const store = this.#sim.ecs.store(type);
      if (type !== Team) store.table.write(store.add(slot), values);
    }
  }
}
