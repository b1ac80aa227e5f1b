import type { LevelOfDetailOptions } from '../../core/bodies/index.ts';
import { checkKeys, FoecraftError, show } from '../../core/math/index.ts';
import { World } from '../../core/world/index.ts';
import { findEarlierReading } from '../earlier-readings.ts';
import { parseJson } from '../text.ts';
import { fitToCorrectedLevel, withoutTileEdits } from './corrected-level.ts';
import { listAt, openFile, sealFile } from './envelope.ts';
import { levelId } from './level-id.ts';
import { Loader } from './loader.ts';
import { addNewComponents } from './new-components.ts';
import { readState } from './read-state.ts';
import { encodeState } from './write-state.ts';

export interface SaveOptions {
  /** The game's own JSON data, such as a score or the level's name. `loadWorld` and `describeSave` give it back. */
  data?: unknown;
}

export interface LoadOptions {
  /** What error messages call the file. Default "The save". */
  file?: string;
}

/** What a save says about itself. */
export interface SaveDescription {
  /** The tick rate of the world that it fits. */
  tickRate: number;
  /** What `saveWorld` was given as `data`. */
  data: unknown;
}

export interface LoadReport {
  /** What didn't fit this release or this game's definitions, as sentences. Empty when the world resumes exactly. */
  resets: string[];
  /** What `saveWorld` was given as `data`. */
  data: unknown;
}

/** Refuses anything but a world between ticks. */
export function checkWorld(what: string, world: World): void {
  if (!(world instanceof World)) throw new FoecraftError(`${what} needs a world, but got ${show(world)}.`);
  if (world.sim.ecs.deferring) throw new FoecraftError(`${what} cannot run inside a tick. Call it between steps.`);
}

/** A game's own data as it will be read back, or an error if it couldn't be. */
export function plainData(data: unknown): unknown {
  if (data === undefined) return undefined;
  let text: string;
  try {
    text = JSON.stringify([[data]]);
  } catch (error) {
    throw new FoecraftError(`"data" must be plain JSON data: ${(error as Error).message.split('\n')[0]}.`);
  }
  return (parseJson(text, '"data"') as unknown[][])[0]![0];
}

/** What a save holds, apart from its envelope. */
export function saveBody(world: World): Record<string, unknown> {
  const { sim } = world;
  const inUse = new Set(sim.identities.fields.kind.subarray(0, sim.identities.table.count));
  return {
    tickRate: sim.tickRate,
    ...(sim.detail && { levelOfDetail: { radius: sim.detail.radius } }),
    level: levelId(sim.level),
    kinds: world.kinds.filter(({ id }) => inUse.has(id)).map(({ name }) => name),
    unused: sim.ecs.stores.filter(({ size }) => size === 0).map(({ table }) => table.name),
    ...encodeState(sim),
  };
}

/** Loads what `saveBody` made, or throws and leaves the world as it was. `check` may still refuse the result. */
export function loadBody(
  world: World,
  body: Record<string, unknown>,
  file: string,
  loader: Loader,
  check?: () => void,
  editTiles?: () => void,
): void {
  const { sim } = world;
  const same = body.level === levelId(sim.level);
  const earlier = same ? undefined : findEarlierReading(sim.level, (level) => levelId(level) === body.level);
  if (!same && !earlier) {
    throw new FoecraftError(
      `${file} is for another level (${show(body.level)}, and this world has ${show(levelId(sim.level))}). ` +
        'Create the world with the level that was saved.',
    );
  }
  if (body.tickRate !== sim.tickRate) {
    throw new FoecraftError(
      `${file} has a tick rate of ${show(body.tickRate)}, and this world ${sim.tickRate}. Give both the same "tickRate".`,
    );
  }
  const state = readState(file, body, 0);
  const known = new Set([
    ...listAt(`${file}, "unused"`, body.unused),
    ...state.components.keys(),
    sim.ecs.alive.table.name,
  ]);
  for (const name of listAt(`${file}, "kinds"`, body.kinds)) {
    if (world.kinds.some((kind) => kind.name === name)) continue;
    loader.resets.add(
      `This world has no kind ${show(name)}, so those entities keep only the components that it knows.`,
    );
  }
  const radius = (body.levelOfDetail as LevelOfDetailOptions | undefined)?.radius;
  if (radius !== sim.detail?.radius) {
    const named = (value: unknown): string => (value === undefined ? 'none' : `a radius of ${show(value)}`);
    loader.resets.add(
      `The "levelOfDetail" was ${named(radius)} and is ${named(sim.detail?.radius)}, so far enemies may act differently.`,
    );
  }
  const before = world.snapshot();
  const { capacity } = sim.ecs;
  try {
    loader.replace(earlier ? withoutTileEdits(state) : state);
    addNewComponents(world, known, loader.resets);
    if (earlier) fitToCorrectedLevel(world, earlier, state, loader.resets, editTiles);
    check?.();
  } catch (error) {
    world.restore(before);
    sim.ecs.capacity = capacity;
    throw error;
  }
}

/** A world's whole state as JSON text, by name, which every later release can load. The level is not in it. */
export function saveWorld(world: World, options: SaveOptions = {}): string {
  checkWorld('saveWorld', world);
  checkKeys('The options of saveWorld', options, ['data']);
  return sealFile('save', { data: plainData(options.data), ...saveBody(world) });
}

/**
 * Replaces a world's state with a save's. The world needs the level and tick rate of the one that was
 * saved. A save that is refused leaves it as it was.
 */
export function loadWorld(world: World, save: string | Uint8Array, options: LoadOptions = {}): LoadReport {
  checkWorld('loadWorld', world);
  checkKeys('The options of loadWorld', options, ['file']);
  const { file = 'The save' } = options;
  const body = openFile('save', save, file);
  const loader = new Loader(world);
  loadBody(world, body, file, loader);
  return { resets: [...loader.resets], data: body.data };
}

/** Reads a save's own data without a world, as a menu does, or a game that must learn which level to load. */
export function describeSave(save: string | Uint8Array, options: LoadOptions = {}): SaveDescription {
  checkKeys('The options of describeSave', options, ['file']);
  const { tickRate, data } = openFile('save', save, options.file ?? 'The save');
  return { tickRate: Number(tickRate), data };
}
