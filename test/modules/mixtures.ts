import * as F from 'foecraft';
import { randomLevel } from '../enemies/random-levels.ts';

export const GENRES = ['tiles', 'shapes', 'steps', 'legs'] as const;
export const TICKS = 300;

const WALKING =
  'guard archer charger brute knight healer summoner bomber splitter mimic critter companion warlord hound';
const OTHERS = 'turret camera sentry swarmer flyer bat';
const LEGGED = 'pacer hopper leaper crawler thrower';
const LEAVES_NO_BODY = ['bomber', 'splitter'];
const THINGS = [
  { kind: 'door', size: [16, 16], openFor: [1], clue: 'open' },
  { kind: 'obstacle', size: [6, 6] },
  { kind: 'lightArea', size: [160, 160] },
  { kind: 'lamp' },
  { kind: 'lowCover' },
  { kind: 'hidingPlace' },
];

/** A scene in which any enemies meet, and the things that a game does to them, as `[tick, deed]`. */
export function mixture(genre: (typeof GENRES)[number], seed: number) {
  const { rows, spot, random } = randomLevel(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const at = () => Object.fromEntries(spot().map((value, axis) => ['xy'[axis], value]));
  const moving = () => ({ steps: { steps: pick([4, 8]) }, legs: { legs: {} } })[genre];
  const entities = [{ kind: 'player', ...at(), ...moving(), health: 1e5 }];
  for (let i = 0; i < 8; i++) {
    const kind = pick(WALKING.split(' '));
    const options = random() < 0.5 && { squad: 'watch', ...(!LEAVES_NO_BODY.includes(kind) && { clue: 'body' }) };
    entities.push({ kind, ...at(), ...moving(), ...options, size: [12, 12] });
  }
  for (let i = 0; i < 4; i++)
    entities.push({ kind: pick((genre === 'legs' ? `${LEGGED} ${LEGGED} ${OTHERS}` : OTHERS).split(' ')), ...at() });
  const names = entities.map((entity, i) => Object.assign(entity, { name: `body ${i}` }).name);
  entities.push(...THINGS.map((thing) => ({ ...thing, ...at() })));
  const shapes = Array.from({ length: 4 }, () => {
    const { x, y } = at();
    return pick([{ ellipse: [x - 7, y - 5, 14, 10] }, { box: [x - 6, y - 3, 12, 6], rotation: 180 * random() }]);
  });
  const scene = {
    format: 1,
    seed,
    level: { rows, ...(genre === 'shapes' && { shapes }) },
    ...(genre === 'legs' && { gravity: 900 }),
    entities,
  };

  const deeds = Array.from({ length: 60 }, () => {
    const [one, other, [x, y], amount] = [
      pick(names.slice(1)),
      pick(names),
      [random() - 0.5, random() - 0.5],
      random(),
    ];
    const status = pick(['stun', 'slow', 'root', 'poison', 'fear', 'charm']);
    const [column, row] = [rows[0].length, rows.length].map((count) => 1 + Math.floor(random() * (count - 2)));
    const verb = pick([
      (world, a) => F.push(world, a, { x: 400 * x, y: 400 * y, seconds: 0.05 + amount / 2 }),
      (world, a, b) => world.damage(a, 70 * amount, b, { knockback: 30 }),
      (world, a, b) => F.applyStatus(world, a, status, { seconds: amount + 0.1, strength: amount, source: b }),
      (world, a) => F.heal(world, a, 10),
      (world, a, b) => world.hasComponent(a, F.Memory) && a !== b && F.setTarget(world, a, b, { seconds: 1 }),
      (world, a, b) =>
        world.hasComponent(a, F.Memory) && a !== b && F.tell(world, a, { entity: b, x: 16 * column, y: 16 * row }),
      (world, a) => amount < 0.2 && world.destroyEntity(a),
      (world) => world.setTile(column, row, false),
      (world) => world.setInput(world.findEntity(names[0]), { x: Math.sign(x), y: Math.sign(y) }),
    ]);
    const deed = (world) => {
      const [a, b] = [world.findEntity(one), world.findEntity(other)];
      if (a && b) verb(world, a, b);
    };
    return [Math.floor(random() * TICKS), deed] as const;
  });
  return { scene, deeds, savedAt: Math.floor(random() * (TICKS - 60)) };
}
