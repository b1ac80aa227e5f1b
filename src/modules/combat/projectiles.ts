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
import { defineComponent, EVENT, IntList, type Query, type Store, slotOf } from '../../core/ecs/index.ts';
import { clamp, hashText, lengthOf, Vector } from '../../core/math/index.ts';
import { ARROW, DISTANCE } from './arms.ts';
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

/** Makes and flies projectiles. */
export class Projectiles {
  readonly store: Store<typeof Projectile.schema>;
  /** The slots of those made in this tick. */
  readonly launched = new IntList();
  readonly kind = hashText('arrow');
  readonly #sim: Simulation;
  readonly #all: Query;
  readonly #teamed: Query;
  readonly #selfMoved: Store;
  readonly #shot: Shot;
  readonly #blow = { direction: new Vector() };

  constructor(sim: Simulation, targets: SpatialIndex) {
    this.#sim = sim;
    this.store = sim.ecs.store(Projectile);
    this.#all = sim.ecs.query([Projectile, Transform, Velocity]);
    this.#teamed = sim.ecs.query([Projectile, Team]);
    this.#selfMoved = sim.ecs.store(SelfMoved);
    this.#shot = new Shot(sim, targets);
  }

  status(slot: number): Status | undefined {
    if (!this.store.has(slot)) return undefined;
    return { state: this.store.fields.lodged[this.store.rowOf(slot)] ? 'lodged' : 'flying', target: 0 };
  }

  /** Makes an arrow with zeroed values and returns its slot, or -1 in a full world. It may grow the arena. */
  create(): number {
    const { ecs, identities, transforms, velocities } = this.#sim;
    const slot = ecs.create();
    if (slot < 0) return -1;
    this.store.add(slot);
    this.#selfMoved.add(slot);
    velocities.add(slot);
    transforms.add(slot);
    identities.add(slot);
    transforms.fields.scale[slot] = 1;
    identities.fields.kind[slot] = this.kind;
    this.launched.push(slot);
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
    const { ecs, dt } = this.#sim;
    const { lodged, linger } = this.store.fields;
    this.launched.length = 0;
    for (let i = 0, count = this.#all.refresh(); i < count; i++) {
      const slot = this.#all.slots[i]!;
      const row = this.store.rowOf(slot);
      if (ecs.doomed.has(slot)) continue;
      if (!lodged[row]) this.#advance(slot, row);
      else if (linger[row]! > 1.5 * dt) linger[row]! -= dt;
      else ecs.destroy(slot);
    }
  }

  #advance(slot: number, row: number): void {
    const sim = this.#sim;
    const { ecs } = sim;
    const { shooter, team, radius, damage, range, friendlyFire, lodged } = this.store.fields;
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const velocity = sim.velocities.fields;
    const shot = this.#shot;
    if (team[row] === UNKNOWN) team[row] = sim.teamOf(ecs.isAlive(shooter[row]!) ? slotOf(shooter[row]!) : slot);
    const teams = friendlyFire[row] ? -1 : sim.globals.fields.hostility[team[row]!]!;
    const speed = lengthOf(velocity.x[slot]!, velocity.y[slot]!);
    const time = speed * sim.dt > range[row]! ? range[row]! / speed : sim.dt;
    shot.x = x[slot]!;
    shot.y = y[slot]!;
    shot.dx = velocity.x[slot]! * time;
    shot.dy = velocity.y[slot]! * time;
    shot.radius = radius[row]!;
    shot.ignore = shooter[row]!;
    const walled = shot.runWalls();
    const obstacle = walled && shot.hitEntity !== 0 ? slotOf(shot.hitEntity) : -1;
    const breakable = obstacle >= 0 && sim.healths.has(obstacle) && (teams >> sim.teamOf(obstacle)) & 1;
    const victim = shot.runBodies(teams, false) ? shot.body : breakable ? obstacle : -1;
    x[slot] = clamp(shot.x + shot.dx * shot.time, -FARTHEST, FARTHEST);
    y[slot] = clamp(shot.y + shot.dy * shot.time, -FARTHEST, FARTHEST);
    range[row] = time < sim.dt ? 0 : Math.max(0, range[row]! - speed * time);
    if (speed > 0) {
      headingX[slot] = velocity.x[slot]! / speed;
      headingY[slot] = velocity.y[slot]! / speed;
    }
    if (victim >= 0 || walled) {
      const event = sim.emit(victim >= 0 ? 'hit' : 'lodged', slot, victim >= 0 ? victim : obstacle);
      sim.events.numbers[event + EVENT.source] = shooter[row]!;
      sim.events.numbers[event + EVENT.other] = ecs.handleAt(slot);
      if (victim >= 0) {
        sim.events.numbers[event + EVENT.value] = damage[row]!;
        this.#blow.direction.x = headingX[slot]!;
        this.#blow.direction.y = headingY[slot]!;
        sim.hurt(victim, damage[row]!, shooter[row]!, this.#blow);
      } else {
        lodged[row] = 1;
        velocity.x[slot] = velocity.y[slot] = 0;
        return;
      }
    }
    if (victim >= 0 || range[row] === 0) ecs.destroy(slot);
  }
}
