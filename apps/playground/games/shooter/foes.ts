import {
  AI,
  AiBehaviour,
  type ComponentData,
  defineComponent,
  defineKind,
  defineSystem,
  type Entity,
  Flight,
  Health,
  orderAttack,
  Playable,
  sinDegrees,
  Transform,
  Velocity,
  Weapon,
  type World,
} from 'foecraft';
import { touches } from '../contact.ts';
import { explode, HEIGHT, WIDTH } from './field.ts';
import { Pilot, pickup, strike } from './ships.ts';

/** Whatever a wave must be cleared of. `age` is in ticks. */
export const Foe = defineComponent('Foe', { points: 'u16', prize: 'bool', age: 'u32' });

/** Flies in to `x`, then sways about `y` and shoots. */
export const Gunner = defineComponent('Gunner', { x: 'f32', y: 'f32', sway: 'f32' });

/** `stage` counts from 0 as its health falls by thirds. */
export const Boss = defineComponent('Boss', { stage: 'u8' });

export interface FoeOptions {
  /** Whether it leaves a pickup. Default false. */
  prize?: boolean;
}

const foe = (points: number, { prize }: FoeOptions): ComponentData => Foe({ points, prize });
const BULLET = { radius: 2, range: 420, reaction: 0.8, windUp: 0 };

export const dart = defineKind<FoeOptions>('dart', {
  keys: ['prize'],
  defaults: { size: [12, 12], health: 1, speed: 80, heading: [-1, 0] },
  components: (options) => [
    foe(10, options),
    Velocity(),
    AI(AiBehaviour.Kamikaze, Infinity, 8, { speed: options.speed }),
  ],
});

const BOUNDS = [-16, -16, WIDTH + 32, HEIGHT + 32] as const;

export const saucer = defineKind<FoeOptions>('saucer', {
  keys: ['prize'],
  defaults: { size: [14, 12], health: 2, heading: [-1, 0] },
  components: (options) => [
    foe(20, options),
    Velocity(),
    Flight({ speed: 60, weave: { amplitude: 26, period: 2 }, bounds: BOUNDS }),
  ],
});

/** Dives across the sky, loops and leaves the way it came. */
export const wasp = defineKind<FoeOptions>('wasp', {
  keys: ['prize'],
  defaults: { size: [12, 12], health: 1, heading: [-1, 0] },
  components(options) {
    const down = options.y < HEIGHT / 2 ? 1 : -1;
    const swoop = (
      [
        [-150, 10],
        [-300, 60],
        [-335, 115],
        [-270, 140],
        [-160, 100],
        [-60, 90],
      ] as const
    ).map(([x, y]): [number, number] => [x, y * down]);
    return [foe(30, options), Velocity(), Flight({ speed: 135, swoop, bounds: BOUNDS })];
  },
});

/** Faster than a dart, but it turns wide, so a late dodge makes it miss. */
export const missile = defineKind<FoeOptions>('missile', {
  keys: ['prize'],
  defaults: { size: [10, 10], health: 2, heading: [-1, 0] },
  components: (options) => [foe(30, options), Velocity(), Flight({ speed: 125, homing: 60, bounds: BOUNDS })],
});

export const gunship = defineKind<FoeOptions>('gunship', {
  keys: ['prize'],
  defaults: { size: [16, 16], health: 14, heading: [-1, 0] },
  components: (options) => [
    foe(100, options),
    Velocity(),
    Gunner({ x: WIDTH - 50, y: options.y, sway: 24 }),
    Weapon({ ...BULLET, speed: 115, burst: 3, burstGap: 0.16, cooldown: 1.9 }),
  ],
});

/** What the boss fires in each stage: aimed fans, rings, then both denser. */
const BOSS_WEAPONS = [
  Weapon({ ...BULLET, speed: 110, ring: 5, arc: 50, cooldown: 1.1 }),
  Weapon({ ...BULLET, speed: 75, ring: 20, burst: 2, burstGap: 0.35, cooldown: 1 }),
  Weapon({ ...BULLET, speed: 105, ring: 7, arc: 100, burst: 3, burstGap: 0.22, cooldown: 1.2 }),
];

export const boss = defineKind<FoeOptions>('boss', {
  keys: ['prize'],
  defaults: { size: [38, 34], health: 330, heading: [-1, 0] },
  components: (options) => [
    foe(2000, options),
    Velocity(),
    Boss(),
    Gunner({ x: WIDTH - 48, y: HEIGHT / 2 + 6, sway: 62 }),
    BOSS_WEAPONS[0]!,
  ],
});

export const gunnerSystem = defineSystem({
  name: 'gunners',
  phase: 'think',
  query: [Gunner],
  run(world) {
    const ships = world.query(Pilot, Playable);
    for (const gunner of world.query(Gunner)) {
      const station = world.get(gunner, Gunner);
      const { x, y } = world.get(gunner, Transform);
      const { age } = world.get(gunner, Foe);
      const wantedY = station.y + station.sway * sinDegrees(0.8 * age);
      world.set(gunner, Velocity, { x: Math.max(-60, 2 * (station.x - x)), y: 2 * (wantedY - y) });
      // It turns to the other player every four seconds.
      const target = ships[Math.floor(age / 240) % ships.length];
      if (target && x < WIDTH - 16) orderAttack(world, gunner, world.transform(target).getPosition());
    }
  },
});

export const bossSystem = defineSystem({
  name: 'boss',
  phase: 'think',
  query: [Boss],
  run(world) {
    for (const entity of world.query(Boss)) {
      const { current, max } = world.get(entity, Health);
      const { x, y } = world.get(entity, Transform);
      const stage = Math.min(2, Math.floor(3 * (1 - current / max)));
      const angered = stage !== world.get(entity, Boss).stage;
      if (angered) {
        world.set(entity, Boss, { stage });
        world.addComponent(entity, BOSS_WEAPONS[stage]!);
        world.spawn(pickup, { x: x - 24, y });
      }
      if (angered || world.get(entity, Foe).age % 300 === 299) {
        for (const side of [-1, 1]) world.spawn(stage === 1 ? missile : dart, { x, y: y + 24 * side });
      }
    }
  },
});

function reward(world: World, entity: Entity, killer: Entity): void {
  const { points, prize } = world.get(entity, Foe);
  explode(world, entity);
  if (prize) world.spawn(pickup, world.transform(entity).getPosition());
  if (world.hasComponent(killer, Pilot)) world.set(killer, Pilot, { score: world.get(killer, Pilot).score + points });
}

export const foeSystem = defineSystem({
  name: 'foes',
  phase: 'combat',
  query: [Foe],
  run(world) {
    for (const entity of world.query(Foe)) {
      world.columns(Foe).age[world.slotOf(entity)]!++;
      // A kamikaze strikes by itself.
      for (const ship of world.hasComponent(entity, AI) ? [] : world.query(Pilot, Playable)) {
        if (!touches(world, entity, ship)) continue;
        strike(world, ship);
        if (!world.hasComponent(entity, Gunner)) world.damage(entity, 100, ship);
      }
      const { current, attacker } = world.get(entity, Health);
      if (current === 0) reward(world, entity, attacker);
    }
  },
});
