import { Health, Transform } from '../../src/core/bodies/components.ts';
import { defineComponent } from '../../src/core/ecs/component.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { Sight } from '../../src/modules/sight/sight.ts';

export const Note = defineComponent('Note', { text: 'text', list: 'list', pair: ['f32', 2] }, { pooled: true });
export const game = { components: [Note] };

/** A host that changes its world between ticks in every way that it can. */
export function meddler(world, seed = 1) {
  const random = createRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const hero = world.findEntity('hero');
  const other = () => pick(world.query().filter((entity) => entity !== hero)) ?? world.createEntity();
  const spot = () => ({ x: 24 + 200 * random(), y: 24 + 80 * random() });
  const acts = [
    () => world.setInput(hero, { x: 2 * random() - 1, y: 2 * random() - 1, buttons: 3 }),
    () => world.spawn(pick(['kamikaze', 'sentry']), { ...spot(), name: pick(['', 'named']) }),
    () => world.destroyEntity(other()),
    () => {
      world.destroyEntity(other());
      world.spawn('kamikaze', spot());
    },
    () =>
      world.addComponent(other(), Note({ text: 'x'.repeat(900 * random()), list: [random()], pair: [1, random()] })),
    () => world.removeComponent(other(), Note),
    () => world.tune('sentry', Sight, { range: 200 * random() }),
    () => world.setTile(1 + Math.floor(13 * random()), 6, pick([true, false, { cost: 2 }])),
    () => world.emit('bell', { detail: 'ding', value: random() }),
    () => world.set(hero, Health, { current: 5000 + 100 * random() }),
    () => world.columns(Transform).rotation.fill(random(), world.slotOf(hero), world.slotOf(hero) + 1),
    () => world.setHostile(0, 1, random() < 0.8),
    () => world.random(),
    () => world.reserve(world.capacity + 1),
  ];
  return () => {
    while (random() < 0.5) pick(acts)();
  };
}

/** Runs a host's loop, and returns the hash after each tick, by tick. */
export function play(world, ticks, meddle = () => {}) {
  const hashes = { [world.tick]: world.hash() };
  for (let i = 0; i < ticks; i++) {
    meddle();
    world.step();
    hashes[world.tick] = world.hash();
  }
  return hashes;
}
