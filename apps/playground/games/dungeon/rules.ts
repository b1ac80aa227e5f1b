// The dungeon game without a screen: clear each room to open its doors, and defeat the warlord.
import {
  type AttackDefinitions,
  applyStatus,
  Controls,
  cancelAttack,
  cooldownOf,
  currentAttack,
  defineComponent,
  defineKind,
  defineSystem,
  type Entity,
  Health,
  heal,
  Obstacle,
  Playable,
  Transform,
  teleport,
  Velocity,
  type World,
  type WorldOptions,
} from 'foecraft';
import * as bestiary from 'foecraft/bestiary';
import { type Scene, worldFromScene } from 'foecraft/formats';
import { touches } from '../contact.ts';
import { endRound, Fleeting, fleetingSystem, outcomeOf, Round, roundOf, startRound } from '../round.ts';

export { outcomeOf } from '../round.ts';

/** The bits of an input's `buttons`. */
export const Button = { Sword: 1, Roll: 2 } as const;

export const HEALTH = 100;
/** What a heart heals. */
const HEART = 30;
/** How near the hero must come for a door to open, in world units. */
const DOORSTEP = 24;

const attacks = {
  sword: {
    button: Button.Sword,
    range: 28,
    arc: 150,
    windUp: 0.08,
    recovery: 0.17,
    cooldown: 0,
    pace: 0.4,
    damage: 14,
    knockback: 14,
  },
  roll: {
    button: Button.Roll,
    shape: 'dash',
    range: 52,
    windUp: 0,
    active: 0.3,
    recovery: 0,
    cooldown: 0.45,
    damage: 0,
    invulnerable: true,
  },
} satisfies AttackDefinitions;

/** `room` is the one that the hero last stood in, `wounds` all the health that they have lost, and `phase` the warlord's. */
export const Quest = defineComponent(
  'Quest',
  { hero: 'entity', boss: 'entity', room: 'entity', slain: 'u16', wounds: 'f32', phase: 'u8' },
  { pooled: true },
);
export const Room = defineComponent('Room', { visited: 'bool', cleared: 'bool' });
export const Pickup = defineComponent('Pickup', {});

const hero = defineKind('player', {
  defaults: { size: [12, 12], speed: 85, health: HEALTH, invulnerability: 0.6, attacks },
  components: ({ speed }) => [Playable(), Velocity(), Controls(speed)],
});
const room = defineKind('room', { components: () => [Room()] });
const heart = defineKind('heart', { defaults: { size: [10, 10] }, components: () => [Pickup()] });
// An honest one, which a sleeping mimic looks just like.
const chest = defineKind('chest', { defaults: { size: [14, 14] }, components: () => [Pickup()] });
const puff = defineKind('puff', { components: () => [Fleeting({ life: 18 })] });

const FRIENDS = ['player', 'companion', 'critter'];

/** The monsters that keep a room's doors shut. */
export function foesIn(world: World, place: Entity): Entity[] {
  return world.query(Health).filter((body) => !FRIENDS.includes(world.kindOf(body)) && touches(world, body, place, 8));
}

const placeOf = (world: World, entity: Entity): { x: number; y: number } => world.transform(entity).getPosition();

/** Notes the room that the hero has stepped right into, and brings the dog along before its doors shut. */
function enterRoom(world: World, player: Entity): void {
  const round = roundOf(world);
  const here = world.query(Room).find((place) => touches(world, player, place, -16));
  if (!here || here === world.get(round, Quest).room) return;
  world.set(round, Quest, { room: here });
  world.set(here, Room, { visited: true });
  for (const dog of world.query(Health).filter((body) => world.kindOf(body) === 'companion')) {
    if (!touches(world, dog, here, -16)) teleport(world, dog, placeOf(world, player));
  }
}

/** A room's last monster leaves a heart behind, and unlocks its doors. No door shuts on anybody. */
function workDoors(world: World, player: Entity): void {
  const { room: here } = world.get(roundOf(world), Quest);
  const locked = here !== 0 && foesIn(world, here).length > 0;
  if (here !== 0 && !locked && !world.get(here, Room).cleared) {
    world.set(here, Room, { cleared: true });
    world.spawn(heart, placeOf(world, here));
  }
  for (const door of world.query(Obstacle)) {
    const held = world.get(door, Obstacle).open && world.query(Health).some((body) => touches(world, body, door));
    world.set(door, Obstacle, { open: held || (!locked && touches(world, player, door, DOORSTEP)) });
  }
}

function takePickups(world: World, player: Entity): void {
  for (const pickup of world.query(Pickup).filter((entity) => touches(world, player, entity))) {
    const { current, max } = world.get(player, Health);
    if (world.kindOf(pickup) === 'chest') {
      world.spawn(heart, placeOf(world, pickup));
      world.spawn(puff, placeOf(world, pickup));
    } else if (current < max) heal(world, player, HEART);
    else continue;
    world.destroyEntity(pickup);
  }
}

const heroSystem = defineSystem({
  name: 'hero',
  phase: 'input',
  query: [Quest],
  run(world) {
    const { hero: player, boss } = world.get(roundOf(world), Quest);
    if (!world.isAlive(player)) return endRound(world, false);
    if (!world.isAlive(boss) && outcomeOf(world) === 'playing') {
      endRound(world, true);
      applyStatus(world, player, 'invulnerable', { seconds: Infinity });
    }
    const { x, y, buttons } = world.get(player, Controls);
    if (x !== 0 || y !== 0 || buttons !== 0) startRound(world);
    // A roll breaks off a swing, so that it always answers at once.
    const rolls = buttons & Button.Roll && cooldownOf(world, player, 'roll') === 0;
    const attack = currentAttack(world, player);
    if (rolls && attack?.name === 'sword') cancelAttack(world, player);
    const turn = attack?.name === 'roll' ? 360 * attack.progress : 0;
    world.set(player, Transform, { rotation: world.get(player, Transform).headingX < 0 ? -turn : turn });
    enterRoom(world, player);
    workDoors(world, player);
    takePickups(world, player);
  },
});

const scoreSystem = defineSystem({
  name: 'score',
  phase: 'commit',
  query: [Quest],
  run(world) {
    const round = roundOf(world);
    const quest = world.get(round, Quest);
    for (const { type, target, other, x, y, value } of world.events) {
      if (type === 'damaged' && target === quest.hero) quest.wounds += value;
      if (type === 'died' && other === quest.hero) quest.slain++;
      if (type === 'died' || type === 'summoned') world.spawn(puff, type === 'died' ? { x, y } : { x, y: y - 8 });
      if (type === 'phase') quest.phase = value;
    }
    world.set(round, Quest, quest);
  },
});

// These three make this file a game module, as the command line's --game takes.
export const components = [Round, Quest, Room, Pickup, Fleeting];
export const enemies = [hero, room, heart, chest, puff, ...Object.values(bestiary)];
export const systems = [heroSystem, scoreSystem, fleetingSystem];

/** A new game in a scene with a player, rooms, doors and a warlord. */
export function createDungeon(scene: Scene, more: Pick<WorldOptions, 'components' | 'systems'> = {}): World {
  const world = worldFromScene(scene, {
    enemies,
    components: [...components, ...(more.components ?? [])],
    systems: [...systems, ...(more.systems ?? [])],
  });
  const first = (kind: string): Entity | undefined => world.query().find((entity) => world.kindOf(entity) === kind);
  const round = world.createEntity('round');
  world.addComponent(round, Round());
  world.addComponent(round, Quest({ hero: first('player'), boss: first('warlord') }));
  enterRoom(world, first('player')!);
  return world;
}
