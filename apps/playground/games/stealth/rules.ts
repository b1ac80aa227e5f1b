// The stealth game without a screen: steal every gem, then reach the exit.
import {
  Controls,
  defineComponent,
  defineKind,
  defineSystem,
  type Entity,
  Guard,
  Health,
  HidingPlace,
  hide,
  hidingPlaceOf,
  Lamp,
  Obstacle,
  Transform,
  unhide,
  type World,
  type WorldOptions,
} from 'foecraft';
import { type Scene, worldFromScene } from 'foecraft/formats';
import { touches } from '../contact.ts';
import { endRound, outcomeOf, Round, roundOf, startRound } from '../round.ts';
import { Speech, speechSystem } from './barks.ts';
import { Pebble, pebble, pebbleSystem, throwPebble } from './pebbles.ts';

export { outcomeOf } from '../round.ts';

/** The bits of an input's `buttons`. `Door` also works lockers and lamps. */
export const Button = { Throw: 1, Door: 2 } as const;

/** A blow or an arrow takes one heart. */
export const HEART = 10;
export const HEARTS = 3;
/** How far the thief's arm reaches past their box, in world units. */
export const REACH = 6;

/** `total` is how many gems there are, `alarms` how often a calm guard gave chase, and `held` last tick's buttons. */
export const Heist = defineComponent(
  'Heist',
  { thief: 'entity', exit: 'entity', gems: 'u8', total: 'u8', key: 'bool', alarms: 'u16', held: 'u32' },
  { pooled: true },
);
export const Loot = defineComponent('Loot', { key: 'bool' });
export const Door = defineComponent('Door', { locked: 'bool' });

const gem = defineKind('gem', { components: () => [Loot()] });
const key = defineKind('key', { components: () => [Loot({ key: true })] });

/** Whether somebody stands in a doorway, which keeps the door as it is. */
export function isDoorBlocked(world: World, door: Entity): boolean {
  return world.query(Health).some((body) => touches(world, body, door));
}

function useDoors(world: World, thief: Entity, pressed: boolean): void {
  for (const door of world.query(Door)) {
    if (!touches(world, thief, door, REACH)) continue;
    if (world.get(door, Door).locked) {
      if (!world.get(roundOf(world), Heist).key) continue;
      world.set(door, Door, { locked: false });
      world.set(door, Obstacle, { open: true });
    } else if (pressed && !isDoorBlocked(world, door)) {
      world.set(door, Obstacle, { open: !world.get(door, Obstacle).open });
    }
  }
}

/** The locker or lamp that the thief has within reach, or 0. */
export function fixtureAt(world: World, thief: Entity): Entity {
  const locker = world.query(HidingPlace).find((one) => touches(world, thief, one, REACH));
  return locker ?? world.query(Lamp).find((one) => touches(world, thief, one, REACH)) ?? 0;
}

function useFixture(world: World, thief: Entity): void {
  const fixture = fixtureAt(world, thief);
  if (fixture === 0) return;
  if (world.hasComponent(fixture, Lamp)) world.set(fixture, Lamp, { on: !world.get(fixture, Lamp).on });
  else if (hidingPlaceOf(world, thief) !== 0) unhide(world, thief);
  else {
    const { x, y } = world.get(fixture, Transform);
    // A little low, so that the locker's picture covers the head.
    world.transform(thief).setPosition(x, y + 2);
    hide(world, thief, fixture);
  }
}

function takeLoot(world: World, thief: Entity): void {
  const round = roundOf(world);
  for (const loot of world.query(Loot)) {
    if (!touches(world, thief, loot, REACH)) continue;
    const { gems } = world.get(round, Heist);
    world.set(round, Heist, world.get(loot, Loot).key ? { key: true } : { gems: gems + 1 });
    world.destroyEntity(loot);
  }
}

const thiefSystem = defineSystem({
  name: 'thief',
  phase: 'input',
  query: [Heist],
  run(world) {
    const round = roundOf(world);
    const { thief, exit, gems, total, held } = world.get(round, Heist);
    if (!world.isAlive(thief)) return endRound(world, false);
    const { x, y, buttons } = world.get(thief, Controls);
    if (x !== 0 || y !== 0 || buttons !== 0) startRound(world);
    world.set(round, Heist, { held: buttons });
    if (buttons & ~held & Button.Throw) throwPebble(world, thief);
    useDoors(world, thief, (buttons & ~held & Button.Door) !== 0);
    if (buttons & ~held & Button.Door) useFixture(world, thief);
    if (hidingPlaceOf(world, thief) !== 0) world.set(thief, Controls, { x: 0, y: 0 });
    takeLoot(world, thief);
    if (gems < total || !touches(world, thief, exit)) return;
    endRound(world, true);
    world.destroyEntity(thief);
  },
});

const alarmSystem = defineSystem({
  name: 'alarms',
  phase: 'commit',
  query: [Heist],
  run(world) {
    if (outcomeOf(world) !== 'playing') return;
    const chases = world.events.filter(({ type, detail }) => type === 'state' && detail === 'chase').length;
    const round = roundOf(world);
    if (chases > 0) world.set(round, Heist, { alarms: Math.min(999, world.get(round, Heist).alarms + chases) });
  },
});

export const components = [Round, Heist, Loot, Door, Pebble, Speech];
export const enemies = [gem, key, pebble];
export const systems = [thiefSystem, pebbleSystem, alarmSystem, speechSystem];

/** A new game in a scene with a player, an exit and gems. Doors that start closed are locked until the key is found. */
export function createStealth(scene: Scene, more: Pick<WorldOptions, 'components' | 'systems'> = {}): World {
  const world = worldFromScene(scene, {
    enemies,
    components: [...components, ...(more.components ?? [])],
    systems: [...systems, ...(more.systems ?? [])],
  });
  const ofKind = (kind: string): Entity[] => world.query().filter((entity) => world.kindOf(entity) === kind);
  const [thief] = ofKind('player');
  world.addComponent(thief!, Health(HEARTS * HEART));
  for (const door of ofKind('door')) world.addComponent(door, Door({ locked: !world.get(door, Obstacle).open }));
  for (const kind of ['guard', 'archer']) world.tune(kind, Guard, { patrolPace: 0.8, chasePace: 1.2, pause: 1 });
  const round = world.createEntity('round');
  world.addComponent(round, Round());
  world.addComponent(round, Heist({ thief, exit: ofKind('exit')[0], total: ofKind('gem').length }));
  return world;
}
