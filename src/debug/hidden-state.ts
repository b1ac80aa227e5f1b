import type { Entity } from '../core/ecs/index.ts';
import { checkInteger, checkKeys } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { Brain, inspectBrain } from '../modules/brains/index.ts';

export interface HiddenStateOptions {
  /** How many ticks to try. It keeps a snapshot of each. Default 120. */
  ticks?: number;
  /** Gives the world its input ahead of every step. It must depend on `world.tick` alone. */
  beforeTick?: (world: World) => void;
}

/** The first thing that came out differently when a tick was run again. */
export interface HiddenState {
  tick: number;
  /** Whose field it is, or 0. */
  entity: Entity;
  /** Such as 'Transform.x', 'Brain priority/dodge.count' or 'events[0]'. */
  field: string;
  /** The value as JSON, the first time and the second. */
  first: string;
  second: string;
  /** All of that as a sentence. */
  message: string;
}

type Field = readonly [entity: Entity, field: string, value: unknown];

function* brainFields(world: World, entity: Entity): Generator<Field> {
  const report = inspectBrain(world, entity);
  const nodes = report ? [report.root] : [];
  for (const node of nodes) nodes.push(...node.children);
  // Leaves first, since a parent's status only follows from theirs.
  for (const { path, status, state } of nodes.reverse()) {
    yield [entity, `Brain ${path}`, status];
    for (const [name, value] of Object.entries(state)) yield [entity, `Brain ${path}.${name}`, value];
  }
}

/** Every field of the state. Brains come first and the game's own components next, as the likeliest causes. */
function* fieldsOf(world: World): Generator<Field> {
  const { ecs } = world.sim;
  for (const entity of world.query(Brain)) yield* brainFields(world, entity);
  for (const { type } of [...ecs.stores].reverse()) {
    if (type === Brain || type.options.cosmetic) continue;
    for (const entity of world.query(type)) {
      for (const [name, value] of Object.entries(world.get(entity, type)))
        yield [entity, `${type.componentName}.${name}`, value];
      yield [entity, type.componentName, 'present'];
    }
  }
  for (const table of ecs.tables) {
    for (let row = 0; row < table.count; row++) {
      for (const [name, value] of Object.entries(table.read(row))) yield [0, `${table.name}[${row}].${name}`, value];
    }
  }
}

/** What one tick left. */
interface Result {
  hash: string;
  snapshot: Uint8Array;
  events: readonly string[];
}

function describe(world: World, results: readonly [Result, Result]): HiddenState {
  const found = new Map<string, { entity: Entity; field: string; owner: string; values: string[] }>();
  for (const [run, { snapshot, events, hash }] of results.entries()) {
    world.restore(snapshot);
    const raised = events.map((event, i): Field => [0, `events[${i}]`, JSON.parse(event)]);
    for (const [entity, field, value] of [...fieldsOf(world), ...raised, [0, 'hash', hash] as const]) {
      const key = `${entity} ${field}`;
      const owner = entity ? ` of ${world.lookup.describe(entity)}` : '';
      if (!found.has(key)) found.set(key, { entity, field, owner, values: ['absent', 'absent'] });
      found.get(key)!.values[run] = JSON.stringify(value);
    }
  }
  const { entity, field, owner, values } = [...found.values()].find(({ values }) => values[0] !== values[1])!;
  const [first, second] = values as [string, string];
  const message =
    `After tick ${world.tick}, ${field}${owner} was ${first} the first time and ${second} the second. ` +
    "Something that decides it lives outside the world: move that into an action's state or a component.";
  return { tick: world.tick, entity, field, first, second, message };
}

/**
 * Steps, restores and steps again, to find state that a game keeps outside the world, such as a closure's
 * variable or `Math.random`. Returns the first field that differs, or undefined. It puts the world back as it was.
 */
export function findHiddenState(world: World, options: HiddenStateOptions = {}): HiddenState | undefined {
  checkKeys('The options of findHiddenState', options, ['ticks', 'beforeTick']);
  const ticks = checkInteger('"ticks"', options.ticks ?? 120, 1, 100_000);
  const step = (): Result => {
    options.beforeTick?.(world);
    world.step();
    return { hash: world.hash(), snapshot: world.snapshot(), events: world.events.map((e) => JSON.stringify(e)) };
  };
  const repeats = (first: Result): HiddenState | undefined => {
    const second = step();
    const same = first.hash === second.hash && first.events.join() === second.events.join();
    return same ? undefined : describe(world, [first, second]);
  };
  const start = world.snapshot();
  const results: Result[] = [];
  try {
    // One tick back finds what changes in every tick at once; all the way back finds what is written now and read later.
    for (let before = start; results.length < ticks; before = results.at(-1)!.snapshot) {
      results.push(step());
      world.restore(before);
      const hidden = repeats(results.at(-1)!);
      if (hidden) return hidden;
    }
    world.restore(start);
    for (const result of results) {
      const hidden = repeats(result);
      if (hidden) return hidden;
    }
    return undefined;
  } finally {
    world.restore(start);
  }
}
