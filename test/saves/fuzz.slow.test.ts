import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { FoecraftError } from '../../src/core/math/error.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { createTimeline } from '../../src/debug/index.ts';
import { loadWorld, openReplay, playReplay, saveWorld } from '../../src/formats/index.ts';
import { createWorld } from '../../src/index.ts';
import { Sight } from '../../src/modules/sight/sight.ts';
import { edit, garrison, raid, run } from './worlds.ts';

const SEED = Number(process.env.FOECRAFT_SEED ?? 1);
const NUMBERS = [
  0,
  1,
  -1,
  0.5,
  7,
  255,
  65_536,
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 32 - 1,
  2 ** 53,
  1e18,
  3e38,
  -3e38,
  1e300,
  1e-40,
];
const OTHERS = [null, true, '', 'Infinity', '-0', '__proto__', 'running', [], {}, [[]], { all: 1 }, { base64: '!' }];

const source = raid(garrison(3), 100);
const timeline = createTimeline(source);
source.tune('guard', Sight, { range: 200 });
source.spawn('guard', source.transform(source.findEntity('hero')).getPosition());
raid(source, 45).emit('bell');
const [save, replay] = [saveWorld(source), timeline.exportReplay()];

/** Whether it ran to its end, or was refused with a FoecraftError. Any other error, or a hang, fails the test. */
function survives(what, work) {
  try {
    runInNewContext('work()', { work }, { timeout: 30_000 });
    return true;
  } catch (error) {
    if (error instanceof FoecraftError) return false;
    throw new Error(`${what}: ${error.stack}`);
  }
}

function* placesIn(holder, path = '') {
  for (const key of Object.keys(holder)) {
    yield { holder, key, path: `${path}/${key}` };
    if (holder[key] && typeof holder[key] === 'object') yield* placesIn(holder[key], `${path}/${key}`);
  }
}

function mutate(text, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  let what = '';
  const mutant = edit(text, (data) => {
    const places = [...placesIn(data)];
    const { holder, key, path } = pick(places);
    const donor = pick(places);
    const value = pick([
      pick(NUMBERS),
      pick(NUMBERS),
      pick(OTHERS),
      undefined,
      structuredClone(donor.holder[donor.key]),
    ]);
    if (value === undefined && Array.isArray(holder)) holder.splice(Number(key), 1);
    else holder[key] = value;
    what = `${path} = ${JSON.stringify(value)?.slice(0, 80)}`;
  });
  return { mutant, what };
}

const world = createWorld({ level: source.level, capacity: 1 });

/** A save is refused with the world untouched, or gives one that runs, saves and loads again. */
function tryLoading(what, text) {
  const before = world.hash();
  if (!survives(what, () => loadWorld(world, text))) {
    expect(world.hash(), what).toBe(before);
    return false;
  }
  return survives(what, () => expect(() => loadWorld(world, saveWorld(run(world, 12)))).not.toThrow());
}

test('a change to any byte of a save is refused, unless it means the same', () => {
  const random = createRandom(SEED);
  for (let i = 0; i < 400; i++) {
    const bytes = Buffer.from(save);
    bytes[Math.floor(random() * bytes.length)] ^= 1 << Math.floor(random() * 8);
    if (survives(`flip ${i}`, () => loadWorld(world, bytes))) expect(world.hash()).toBe(source.hash());
  }
});

test('an edited save is refused or runs', () => {
  const random = createRandom(SEED);
  const loaded = Array.from({ length: 500 }, () => mutate(save, random)).map(({ what, mutant }) =>
    tryLoading(what, mutant),
  );
  expect(new Set(loaded)).toEqual(new Set([true, false]));
});

test('an extreme value in the whole of any field is refused or runs', () => {
  const random = createRandom(SEED);
  for (const group of ['tables', 'components']) {
    for (const [name, { fields = {} }] of Object.entries(JSON.parse(save)[group])) {
      for (const [field, { width, type }] of Object.entries(fields)) {
        for (const number of [0, 3e38, NUMBERS[Math.floor(random() * NUMBERS.length)]]) {
          const all = width || type === 'list' ? Array(width ?? 3).fill(number) : number;
          const change = (data) => Object.assign(data[group][name].fields, { [field]: { width, type, all } });
          tryLoading(`${name}.${field} = ${number}`, edit(save, change));
        }
      }
    }
  }
});

test('an edited replay is refused or plays', () => {
  const random = createRandom(SEED);
  const played = Array.from({ length: 200 }, () => mutate(replay, random)).map(({ what, mutant }) =>
    survives(what, () => playReplay(openReplay(mutant)).runTo()),
  );
  expect(new Set(played)).toEqual(new Set([true, false]));
});
