import {
  Controls,
  cosDegrees,
  defineComponent,
  defineKind,
  defineSystem,
  type Entity,
  HostDriven,
  Playable,
  Projectile,
  sinDegrees,
  Transform,
  Velocity,
  type World,
} from 'foecraft';
import { touches } from '../contact.ts';
import { endRound, Fleeting, isOver, outcomeOf, startRound } from '../round.ts';
import { explode, HEIGHT, WIDTH } from './field.ts';

/** The bits of an input's `buttons`. `Leave` frees a seat, for a server to send when its player has gone. */
export const Button = { Fire: 1, Leave: 128 } as const;

export const MOST_SHIELDS = 5;
const MOST_POWER = 3;
const SPEED = 130;
/** In ticks. */
const RELOAD = 10;
export const GRACE = 100;
const REPAIR = 600;

/**
 * A seat's ship. It is never removed, so input can always be sent to it. It is in play while it has `Playable`.
 * `reload`, `grace` (when it can't be hurt) and `repair` (until a wreck returns) count ticks down. `struck` is the tick
 * of its last blow.
 */
export const Pilot = defineComponent('Pilot', {
  seat: 'u8',
  joined: 'bool',
  shields: 'u8',
  power: 'u8',
  score: 'u32',
  reload: 'u8',
  grace: 'u8',
  repair: 'u16',
  struck: 'u32',
});

export const Pickup = defineComponent('Pickup', {});

// The box is much smaller than the picture, so that a near miss is a miss.
export const ship = defineKind<{ seat?: number }>('ship', {
  keys: ['seat'],
  defaults: { size: [8, 6], team: 0 },
  components: ({ seat }) => [Velocity(), Controls(0), Pilot({ seat })],
});

/** One kind for each colour of ship. Only the projectile system moves them, hence `HostDriven`. */
export const lasers = ['laser-1', 'laser-2'].map((name) =>
  defineKind<{ shooter?: Entity; angle?: number }>(name, {
    keys: ['shooter', 'angle'],
    components: ({ x, shooter, angle = 0 }) => [
      Velocity(340 * cosDegrees(angle), 340 * sinDegrees(angle)),
      HostDriven(),
      Projectile({ shooter, team: 0, radius: 3, damage: 1, range: Math.max(1, WIDTH - x) }),
    ],
  }),
);

export const pickup = defineKind<object>('pickup', {
  defaults: { size: [20, 20] },
  components: () => [Velocity(-35, 0), Pickup(), Fleeting({ life: 750 })],
});

/** The ship of a seat, counted from 0. */
export function shipOf(world: World, seat: number): Entity {
  return world.query(Pilot).find((entity) => world.get(entity, Pilot).seat === seat) ?? 0;
}

export function startPositionOf(seat: number): { x: number; y: number } {
  return { x: 48 - 20 * ((seat >> 1) % 2), y: HEIGHT / 2 + (seat % 2 ? 1 : -1) * (22 + 36 * ((seat >> 1) % 2)) };
}

function launch(world: World, entity: Entity, shields: number): void {
  world.set(entity, Pilot, { joined: true, shields, power: 1, grace: GRACE, repair: 0 });
  world.set(entity, Controls, { speed: SPEED });
  world.addComponent(entity, Playable());
}

function ground(world: World, entity: Entity): void {
  const { x, y } = startPositionOf(world.get(entity, Pilot).seat);
  world.set(entity, Controls, { speed: 0 });
  world.removeComponent(entity, Playable);
  world.transform(entity).setPosition(x, y);
}

/** Takes a shield and a level of power. A ship with no shield left is a wreck, which returns if a partner holds out. */
export function strike(world: World, entity: Entity): void {
  const { shields, grace, power } = world.get(entity, Pilot);
  if (grace > 0 || shields === 0 || outcomeOf(world) !== 'playing') return;
  world.set(entity, Pilot, { shields: shields - 1, grace: GRACE, struck: world.tick, power: Math.max(1, power - 1) });
  explode(world, entity);
  if (shields > 1) return;
  world.set(entity, Pilot, { repair: REPAIR });
  ground(world, entity);
}

/** For each level of power, the offset from the nose and the angle of each laser. */
const VOLLEYS = [
  [[0, 0]],
  [
    [-4, 0],
    [4, 0],
  ],
  [
    [-4, -5],
    [0, 0],
    [4, 5],
  ],
] as const;

function fire(world: World, shooter: Entity): void {
  const { seat, power } = world.get(shooter, Pilot);
  const { x, y } = world.get(shooter, Transform);
  for (const [offset, angle] of VOLLEYS[power - 1]!) {
    world.spawn(lasers[seat % 2]!, { x: x + 8, y: y + offset, shooter, angle });
  }
  world.set(shooter, Pilot, { reload: RELOAD });
}

export const seatSystem = defineSystem({
  name: 'seats',
  phase: 'input',
  query: [Pilot],
  run(world) {
    const over = isOver(outcomeOf(world));
    for (const entity of world.query(Pilot)) {
      const { x, y, buttons } = world.get(entity, Controls);
      const { joined, shields, reload, grace, repair } = world.get(entity, Pilot);
      const less = (ticks: number): number => Math.max(0, ticks - 1);
      world.set(entity, Pilot, { reload: less(reload), grace: less(grace), repair: less(repair) });
      if (buttons & Button.Leave) {
        world.set(entity, Pilot, { joined: false, shields: 0, score: 0 });
        if (joined) ground(world, entity);
      } else if (shields > 0) {
        if (buttons & Button.Fire && reload <= 1) fire(world, entity);
      } else if (!over && (joined ? repair <= 1 : x !== 0 || y !== 0 || buttons !== 0)) {
        launch(world, entity, joined ? 2 : MOST_SHIELDS - 1);
        startRound(world);
      }
    }
  },
});

export const flightSystem = defineSystem({
  name: 'keep in the sky',
  phase: 'move',
  query: [Pilot],
  run(world, slots) {
    const { x, y } = world.columns(Transform);
    for (const slot of slots) {
      x[slot] = Math.min(Math.max(x[slot]!, 12), WIDTH - 12);
      y[slot] = Math.min(Math.max(y[slot]!, 22), HEIGHT - 10);
    }
  },
});

export const shieldSystem = defineSystem({
  name: 'shields',
  phase: 'combat',
  query: [Pilot],
  run(world) {
    for (const { type, target } of world.events) {
      if ((type === 'hit' || type === 'struck') && world.hasComponent(target, Pilot)) strike(world, target);
    }
    for (const item of world.query(Pickup)) {
      const taker = world.query(Pilot, Playable).find((entity) => touches(world, entity, item));
      if (!taker) continue;
      const { shields, power } = world.get(taker, Pilot);
      if (shields === 0) continue;
      world.set(taker, Pilot, { shields: Math.min(MOST_SHIELDS, shields + 1), power: Math.min(MOST_POWER, power + 1) });
      world.destroyEntity(item);
    }
    const flying = world.query(Pilot).some((entity) => world.get(entity, Pilot).shields > 0);
    if (!flying && outcomeOf(world) === 'playing') endRound(world, false);
  },
});
