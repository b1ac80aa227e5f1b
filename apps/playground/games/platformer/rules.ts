// The platformer without a screen: get past the six side-view beasts to the gate.
import {
  Collider,
  Controls,
  defineComponent,
  defineSystem,
  type Entity,
  Health,
  jump,
  Legs,
  Transform,
  Velocity,
  type World,
  type WorldOptions,
} from 'foecraft';
import { type Scene, worldFromScene } from 'foecraft/formats';
import { touches } from '../contact.ts';
import { endRound, Round, roundOf, startRound } from '../round.ts';

export { outcomeOf } from '../round.ts';

/** The bit of an input's `buttons`. */
export const JUMP = 1;
export const HEART = 10;
export const HEARTS = 6;

/** How high the hero bounces off a head or off thorns, in world units. */
const BOUNCE = 36;

export const Climb = defineComponent('Climb', { hero: 'entity', exit: 'entity', stomps: 'u8' }, { pooled: true });

/** Whether the hero's feet come down on a beast within this tick. */
function landsOn(world: World, hero: Entity, beast: Entity): boolean {
  const fall = world.get(hero, Velocity).y / world.tickRate;
  const [feet, head] = [world.transform(hero).getBounds().bottom, world.transform(beast).getBounds().top];
  return fall > 0 && feet < head + 4 && touches(world, hero, beast, fall + 3);
}

const heroSystem = defineSystem({
  name: 'hero',
  phase: 'input',
  query: [Climb],
  run(world) {
    const round = roundOf(world);
    const { hero, exit, stomps } = world.get(round, Climb);
    if (!world.isAlive(hero)) return endRound(world, false);
    const { x, y, buttons } = world.get(hero, Controls);
    if (x !== 0 || y !== 0 || buttons !== 0) startRound(world);
    const beast = world
      .query(Health, Collider, Transform)
      .find((other) => other !== hero && landsOn(world, hero, other));
    if (beast) {
      world.destroyEntity(beast);
      world.set(round, Climb, { stomps: stomps + 1 });
      jump(world, hero, { height: BOUNCE });
    }
    if (!touches(world, hero, exit)) return;
    endRound(world, true);
    world.destroyEntity(hero);
  },
});

const thornSystem = defineSystem({
  name: 'thorns',
  phase: 'commit',
  query: [Climb],
  run(world) {
    const { hero } = world.get(roundOf(world), Climb);
    if (!world.isAlive(hero) || !world.events.some(({ type, source }) => type === 'hazard' && source === hero)) return;
    jump(world, hero, { height: BOUNCE });
    world.damage(hero, HEART);
  },
});

export const components = [Round, Climb];
export const systems = [heroSystem, thornSystem];

/** A new game in a scene with gravity, a player with legs, and an exit. */
export function createPlatformer(scene: Scene, more: Pick<WorldOptions, 'components' | 'systems'> = {}): World {
  const world = worldFromScene(scene, {
    components: [...components, ...(more.components ?? [])],
    systems: [...systems, ...(more.systems ?? [])],
  });
  const [hero, exit] = ['player', 'exit'].map((kind) => world.query().find((entity) => world.kindOf(entity) === kind));
  world.addComponent(hero!, Health(HEARTS * HEART));
  world.set(hero!, Legs, { jumpButton: JUMP });
  const round = world.createEntity('round');
  world.addComponent(round, Round());
  world.addComponent(round, Climb({ hero, exit }));
  return world;
}
