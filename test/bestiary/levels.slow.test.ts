import { createWorld, goTo, Health, levelFromRows, Playable, Transform } from 'foecraft';
import * as bestiary from 'foecraft/bestiary';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { randomLevel } from '../enemies/random-levels.ts';
import { distance } from '../enemies/stage.ts';
import { isInWall } from '../motion/stage.ts';

const BEASTS = 'charger brute knight healer summoner bomber splitter mimic turret critter companion warlord'.split(' ');
const LEVELS = 100;
const TICKS = 720;

/** A state that lasts fewer ticks than this has flickered, as `foecraft run` counts it. */
const BRIEFEST = 15;

/** The event that shows a beast has got to its work. */
const WORK = { healer: 'healed', critter: 'state flee' };

/** The player's side of the fight: it walks from spot to spot, and hits back at whoever is near. */
function playHero(world, hero, beast) {
  if (world.tick % 50 !== 49 || !world.isAlive(beast) || distance(world, hero, beast) > 64) return;
  if (world.kindOf(beast) !== 'companion')
    world.damage(beast, world.get(beast, Health).max / 6, hero, { knockback: 24 });
}

/** Plays one level, and returns what went wrong and whether the beast did its work. */
function trial(name, seed) {
  const { rows, spot, random } = randomLevel(seed);
  const options = {
    level: levelFromRows(rows),
    seed,
    enemies: Object.values(bestiary).filter((kind) => [name, 'knight'].includes(kind.name)),
    capacity: 128,
  };
  const world = createWorld(options);
  const [[x, y], [heroX, heroY]] = [spot(), spot()];
  const hero = world.spawn('walker', { x: heroX, y: heroY, goal: [x, y], team: 0, health: 1e6, speed: 50 });
  world.addComponent(hero, Playable());
  const beast = world.spawn(name, { x, y });
  if (name === 'healer' || name === 'companion') {
    const [otherX, otherY] = spot();
    world.damage(world.spawn('knight', { x: otherX, y: otherY }), 40);
  }
  const goals = [spot(), spot()];
  const step = (one) => {
    const goal = goals[one.tick / 240 - 1];
    if (goal) goTo(one, hero, { x: goal[0], y: goal[1] });
    playHero(one, hero, beast);
    one.step();
  };
  const savedAt = Math.floor(random() * (TICKS - 60));
  const [faults, changes] = [[], new Map()];
  let [save, hash, worked] = ['', '', false];
  while (world.tick < TICKS) {
    if (world.tick === savedAt) save = JSON.stringify(saveWorld(world));
    step(world);
    if (world.tick === savedAt + 60) hash = world.hash();
    const fault = (entity, what) => faults.push(`level ${seed}, tick ${world.tick}: ${world.kindOf(entity)} ${what}`);
    for (const { type, source, detail, value } of world.events) {
      if (source === hero) continue;
      worked ||= source === beast && [type, `${type} ${detail}`].includes(WORK[name] ?? 'windup');
      if (type === 'stuck') fault(source, 'is stuck');
      if (type === 'windup' && value < 0.3) fault(source, `winds up for ${value} s`);
      if (type !== 'state') continue;
      const last = changes.get(source);
      if (last?.tick > 1 && world.tick - last.tick < BRIEFEST)
        fault(source, `flickers from ${last.detail} to ${detail}`);
      changes.set(source, { tick: world.tick, detail });
    }
    for (const body of world.query(Health, Transform)) if (isInWall(world, body)) fault(body, 'is in a wall');
  }
  loadWorld(world, JSON.parse(save));
  while (world.tick < savedAt + 60) step(world);
  if (world.hash() !== hash) faults.push(`level ${seed}: the save of tick ${savedAt} resumes to another hash`);
  return { faults, worked };
}

test.each(BEASTS)(
  'a %s is never in a wall or stuck, never flickers, and resumes from a save, on every level',
  (name) => {
    const trials = Array.from({ length: LEVELS }, (_, seed) => trial(name, seed));
    expect(trials.flatMap(({ faults }) => faults)).toEqual([]);
    expect(trials.filter(({ worked }) => worked).length).toBeGreaterThan(LEVELS / 2);
  },
);
