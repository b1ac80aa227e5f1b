import {
  Controls,
  cosDegrees,
  defineComponent,
  defineKind,
  defineSystem,
  Swarmer,
  sinDegrees,
  Transform,
  Velocity,
} from 'foecraft';
import { Fleeting, outcomeOf, roundOf } from '../round.ts';
import { Hunt } from './state.ts';

/** In ticks. */
const RELOAD = 16;
export const RECHARGE = 200;
/** No blast reaches further from the hero than this, in world units. */
const REACH = 260;
const MOST_PUFFS = 16;

/** Slays every swarmer within `radius`, which grows by `growth` each tick. */
export const Blast = defineComponent('Blast', { radius: 'f32', growth: 'f32' });
export const Orbit = defineComponent('Orbit', {});

export const fireball = defineKind('fireball', {
  components: ({ heading: [x, y] = [1, 0] }) => [
    Velocity(230 * x, 230 * y),
    Blast({ radius: 10 }),
    Fleeting({ life: 36 }),
  ],
});
export const wisp = defineKind('wisp', { components: () => [Orbit(), Blast({ radius: 9 })] });
export const shockwave = defineKind<{ growth?: number }>('shockwave', {
  keys: ['growth'],
  components: ({ growth }) => [Blast({ radius: 12, growth }), Fleeting({ life: 20 })],
});
export const puff = defineKind('puff', { components: () => [Fleeting({ life: 12 })] });

/** Fireballs fly by themselves the way the hero faces. Each gem widens the shockwave, and every other adds a wisp. */
export const castSystem = defineSystem({
  name: 'spells',
  phase: 'think',
  query: [Hunt],
  run(world) {
    const round = roundOf(world);
    const { hero, gems, reload, recharge } = world.get(round, Hunt);
    if (!world.isAlive(hero)) return;
    const { x, y, headingX, headingY } = world.get(hero, Transform);
    const wanted = world.get(hero, Controls).buttons & 1 || outcomeOf(world) !== 'playing';
    const cast = wanted && recharge === 0;
    if (cast) world.spawn(shockwave, { x, y, growth: 4 + 0.4 * gems });
    if (reload === 0) world.spawn(fireball, { x, y, heading: [headingX, headingY] });
    if (world.query(Orbit).length < 1 + (gems >> 1)) world.spawn(wisp, { x, y });
    world.set(round, Hunt, { reload: (reload || RELOAD) - 1, recharge: cast ? RECHARGE : Math.max(0, recharge - 1) });
  },
});

export const orbitSystem = defineSystem({
  name: 'wisps',
  phase: 'move',
  query: [Orbit],
  run(world) {
    const { hero } = world.get(roundOf(world), Hunt);
    const wisps = world.query(Orbit);
    for (const [i, entity] of wisps.entries()) {
      if (!world.isAlive(hero)) {
        world.destroyEntity(entity);
        continue;
      }
      const { x, y } = world.columns(Transform);
      const angle = ((5 * world.tick) % 360) + (360 * i) / wisps.length;
      x[world.slotOf(entity)] = x[world.slotOf(hero)]! + 24 * cosDegrees(angle);
      y[world.slotOf(entity)] = y[world.slotOf(hero)]! + 24 * sinDegrees(angle);
    }
  },
});

export const blastSystem = defineSystem({
  name: 'blasts',
  phase: 'combat',
  query: [Swarmer],
  run(world, slots) {
    const round = roundOf(world);
    const { hero, slain } = world.get(round, Hunt);
    if (!world.isAlive(hero)) return;
    const blasts = world.query(Blast).map((entity) => world.slotOf(entity));
    const { x, y } = world.columns(Transform);
    const { radius, growth } = world.columns(Blast);
    const [heroX, heroY] = [x[world.slotOf(hero)]!, y[world.slotOf(hero)]!];
    const hit: number[] = [];
    for (const blast of blasts) radius[blast]! += growth[blast]!;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i]!;
      if (Math.abs(x[slot]! - heroX) > REACH || Math.abs(y[slot]! - heroY) > REACH) continue;
      for (const blast of blasts) {
        const dx = x[slot]! - x[blast]!;
        const dy = y[slot]! - y[blast]!;
        if (dx * dx + dy * dy > radius[blast]! * radius[blast]!) continue;
        hit.push(slot);
        break;
      }
    }
    for (const [i, slot] of hit.entries()) {
      const swarmer = world.entityAt(slot);
      if (i < MOST_PUFFS) world.spawn(puff, world.transform(swarmer).getPosition());
      world.destroyEntity(swarmer);
    }
    if (outcomeOf(world) === 'playing') world.set(round, Hunt, { slain: slain + hit.length });
  },
});
