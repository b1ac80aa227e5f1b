// Simple players, which act through world.setInput alone.
import {
  Controls,
  createPathfinder,
  type Entity,
  Health,
  lengthOf,
  Obstacle,
  type Pathfinder,
  type Point,
  Projectile,
  Velocity,
  type World,
} from 'foecraft';
import { Gem, Hunt, hordeInput } from '../../apps/playground/games/horde/rules.ts';
import { type Outcome, outcomeOf, roundOf } from '../../apps/playground/games/round.ts';
import { Foe } from '../../apps/playground/games/shooter/foes.ts';
import { Button } from '../../apps/playground/games/shooter/rules.ts';
import { Pickup } from '../../apps/playground/games/shooter/ships.ts';
import { HEART, HEARTS, Heist } from '../../apps/playground/games/stealth/rules.ts';

const over = (world: World): boolean => ['won', 'lost'].includes(outcomeOf(world));
const at = (world: World, entity: Entity): Point => world.transform(entity).getPosition();
const apart = (a: Point, b: Point): number => lengthOf(a.x - b.x, a.y - b.y);
const nearestTo = (me: Point, points: Point[]): Point | undefined =>
  points.sort((a, b) => apart(a, me) - apart(b, me))[0];

/** Steps until the game is over or `seconds` have passed, and gives the outcome. */
export function playOut(world: World, seconds: number, act: () => void = () => {}): Outcome {
  for (let left = Math.round(60 * seconds); left > 0 && !over(world); left--) {
    act();
    world.step();
  }
  return outcomeOf(world);
}

/** The input that takes a body along the shortest path to a point. */
export function toward(world: World, finder: Pathfinder, body: Entity, goal: Point): Point {
  const from = at(world, body);
  const next = finder.find(from, goal, { radius: 6 })?.points.find((point) => apart(point, from) > 0.01) ?? from;
  const length = Math.max(apart(next, from), world.get(body, Controls).speed / 60);
  return { x: (next.x - from.x) / length, y: (next.y - from.y) / length };
}

const WAYS = [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => (x && y ? { x: 0.7 * x, y: 0.7 * y } : { x, y })));

/** Five times a second, picks whichever way keeps clear of threats and lines up a target. It always fires. */
export function fly(world: World, ship: Entity): void {
  if (world.tick % 12 !== 0) return;
  const me = at(world, ship);
  const shots = world.query(Projectile).filter((shot) => world.kindOf(shot) === 'arrow');
  const threats = [...world.query(Foe), ...shots].map((one) => ({ ...at(world, one), v: world.get(one, Velocity) }));
  const prey = nearestTo(
    me,
    world
      .query(Foe)
      .map((foe) => at(world, foe))
      .filter(({ x }) => x > me.x),
  );
  const [prize] = world.query(Pickup);
  const goal = prize ? at(world, prize) : { x: 70, y: prey?.y ?? 108 };
  const after = ({ x, y }: Point, t: number): Point => ({
    x: me.x + 130 * x * Math.min(t, 0.2),
    y: me.y + 130 * y * Math.min(t, 0.2),
  });
  const danger = (way: Point, t: number): number =>
    threats.filter(({ x, y, v }) => apart({ x: x + v.x * t, y: y + v.y * t }, after(way, t)) < 13).length;
  const cost = (way: Point): number =>
    [0.07, 0.14, 0.21, 0.3].reduce((sum, t) => sum + 100 * danger(way, t), apart(after(way, 0.12), goal));
  const best = WAYS.reduce((one, other) => (cost(other) < cost(one) ? other : one));
  world.setInput(ship, { ...best, buttons: Button.Fire });
}

/** Runs to the nearest gem. With `cast` it lets off the shockwave as soon as it is bitten. */
export function gatherer(world: World, size: number, cast: boolean): () => void {
  const finder = createPathfinder(world.level);
  const { hero } = world.get(roundOf(world), Hunt);
  return () => {
    if (!world.isAlive(hero)) return;
    const me = at(world, hero);
    const gem =
      nearestTo(
        me,
        world.query(Gem).map((one) => at(world, one)),
      ) ?? me;
    const bitten = world.events.some(({ type }) => type === 'struck');
    world.setInput(hero, hordeInput({ ...toward(world, finder, hero, gem), buttons: Number(cast && bitten) }, size));
  };
}

/** The stealth map's loot and exit, in an order that can be walked. */
const ERRANDS = [
  'store-gem',
  'key',
  'garden-gem',
  'vault-door',
  'vault-gem-1',
  'vault-gem-2',
  'gallery-gem',
  'cistern-gem',
  'exit',
];

/** The same for the cellars. */
export const CELLAR_ERRANDS = ['store-gem', 'wine-gem', 'key', 'hall-gem', 'vault-door', 'vault-gem', 'exit'];

/** Runs from one errand to the next, and never looks out for guards. */
export function runner(world: World, names = ERRANDS): () => void {
  const finder = createPathfinder(world.level);
  const { thief } = world.get(roundOf(world), Heist);
  const errands = names.map((name) => world.findEntity(name));
  const isDoor = (one: Entity): boolean => world.hasComponent(one, Obstacle);
  return () => {
    if (!world.isAlive(thief)) return;
    const errand = errands.find((one) => world.isAlive(one) && !(isDoor(one) && world.get(one, Obstacle).open))!;
    const { x, y } = at(world, errand);
    world.setInput(thief, toward(world, finder, thief, { x, y: isDoor(errand) ? y + 16 : y }));
  };
}

/** Ticks for which the burglar runs or stands before it chooses again. */
const BEAT = 30;

/**
 * Plans the runner's round with pauses, so that it is never hurt. It looks ahead by rolling `world` back.
 * Gives the input for each tick, or undefined if it finds none.
 */
export function planBurglary(world: World, errands = ERRANDS): Point[] | undefined {
  const run = runner(world, errands);
  const { thief } = world.get(roundOf(world), Heist);
  const tried = new Set<string>();
  const planFrom = (runs: number, pauses: number): Point[] | undefined => {
    if (outcomeOf(world) === 'won') return [];
    if (!world.isAlive(thief) || world.get(thief, Health).current < HEARTS * HEART) return undefined;
    if (pauses > 120 || tried.has(`${runs} ${pauses}`)) return undefined;
    tried.add(`${runs} ${pauses}`);
    const before = world.snapshot();
    for (const pause of [0, 1]) {
      world.restore(before);
      const inputs: Point[] = [];
      playOut(world, BEAT / 60, () => {
        if (!world.isAlive(thief)) return;
        if (pause) world.setInput(thief, { x: 0, y: 0 });
        else run();
        const { x, y } = world.get(thief, Controls);
        inputs.push({ x, y });
      });
      const rest = planFrom(runs + 1 - pause, pauses + pause);
      if (rest) return [...inputs, ...rest];
    }
    return undefined;
  };
  return planFrom(0, 0);
}
