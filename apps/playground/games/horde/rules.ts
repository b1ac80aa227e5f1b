// The horde without a screen: gather every gem before the swarm wears the hero down.
import {
  Controls,
  cosDegrees,
  defineComponent,
  defineKind,
  defineSystem,
  Health,
  type PlayerInput,
  sinDegrees,
  type World,
  type WorldOptions,
} from 'foecraft';
import { type Scene, worldFromScene } from 'foecraft/formats';
import { touches } from '../contact.ts';
import { endRound, Fleeting, fleetingSystem, outcomeOf, Round, roundOf, startRound } from '../round.ts';
import { Blast, blastSystem, castSystem, fireball, Orbit, orbitSystem, puff, shockwave, wisp } from './spells.ts';
import { Hunt, MOST_SWARMERS } from './state.ts';
import { censusSystem, freeSpot, swarmSystem } from './swarm.ts';

export { outcomeOf } from '../round.ts';
export { Hunt, MOST_SWARMERS } from './state.ts';

export const GEMS = 8;
export const HEALTH = 100;
/** The horde's size travels above the lowest byte of `buttons`, so that a replay holds the slider too. */
const SIZE_SHIFT = 8;

/** An input that also asks for a horde of `size`. Bit 0 of its buttons casts the shockwave. */
export function hordeInput({ x, y, buttons = 0 }: PlayerInput, size: number): PlayerInput {
  return { x, y, buttons: (buttons & 0xff) | (size << SIZE_SHIFT) };
}

export const Gem = defineComponent('Gem', {});
const gem = defineKind('gem', { components: () => [Gem()] });

const huntSystem = defineSystem({
  name: 'hunt',
  phase: 'input',
  query: [Hunt],
  run(world) {
    const round = roundOf(world);
    const { hero, gems } = world.get(round, Hunt);
    if (!world.isAlive(hero)) return endRound(world, false);
    const { x, y, buttons } = world.get(hero, Controls);
    world.set(round, Hunt, { count: 0, size: Math.min(MOST_SWARMERS, buttons >>> SIZE_SHIFT) });
    if (x !== 0 || y !== 0 || buttons & 0xff) startRound(world);
    // Until the player takes over, the hero holds out alone.
    if (outcomeOf(world) !== 'playing') world.set(hero, Health, { current: HEALTH });
    const found = world.query(Gem).find((entity) => touches(world, hero, entity, 10));
    if (!found || outcomeOf(world) !== 'playing') return;
    world.destroyEntity(found);
    world.set(hero, Health, { current: Math.min(HEALTH, world.get(hero, Health).current + 25) });
    world.set(round, Hunt, { gems: gems + 1, recharge: 0 });
    if (gems + 1 === GEMS) endRound(world, true);
  },
});

export const components = [Round, Hunt, Fleeting, Gem, Blast, Orbit];
export const enemies = [gem, fireball, wisp, shockwave, puff];
export const systems = [huntSystem, censusSystem, swarmSystem, castSystem, orbitSystem, blastSystem, fleetingSystem];

/** A new game round a scene's player. The horde comes when the input asks for one: see `hordeInput`. */
export function createHorde(scene: Scene, more: Pick<WorldOptions, 'seed' | 'components' | 'systems'> = {}): World {
  const world = worldFromScene(scene, {
    seed: more.seed,
    capacity: MOST_SWARMERS + 1024,
    enemies,
    components: [...components, ...(more.components ?? [])],
    systems: [...systems, ...(more.systems ?? [])],
  });
  const hero = world.query(Controls)[0]!;
  world.addComponent(hero, Health(HEALTH));
  world.set(hero, Controls, { speed: 95 });
  const round = world.createEntity('round');
  world.addComponent(round, Round());
  world.addComponent(round, Hunt({ hero }));
  const { x, y } = world.transform(hero).getPosition();
  for (let i = 0; i < GEMS; i++) {
    const [angle, distance] = [(360 * i) / GEMS, i % 2 ? 1000 : 440];
    const near = { x: x + distance * cosDegrees(angle), y: y + 0.8 * distance * sinDegrees(angle) };
    world.spawn(gem, freeSpot(world, near, 64) ?? { x, y });
  }
  return world;
}
