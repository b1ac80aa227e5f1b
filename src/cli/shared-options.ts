import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { FoecraftError } from '../core/math/index.ts';
import type { PlatformOptions } from '../core/space/index.ts';
import type { World, WorldOptions } from '../core/world/index.ts';
import { fetchText } from '../formats/files.ts';
import { isReplay, type LoadLevelOptions, type Scene, worldFromScene } from '../formats/index.ts';
import type { KindsOptions } from '../formats/kinds/build.ts';
import { fileFetch } from '../node/files.ts';
import { readScene } from '../node/index.ts';
import { readKinds } from '../node/read-kinds.ts';
import { importBundle, isKindsFile, isTypeScript } from './bundle-game.ts';
import { printable } from './inspect.ts';

/** The flags that every command takes. */
export interface SharedFlags {
  game?: string;
  level?: string;
  solidLayer?: string[];
  nonSolidLayer?: string[];
  rules?: string;
  project?: string;
  solidProperty?: string[];
  solidTile?: string[];
  solidValue?: string[];
  oneWay?: string[];
  ladder?: string[];
  hazard?: string[];
}

/** A game's own definitions. */
export type Game = Pick<WorldOptions, 'components' | 'enemies' | 'systems' | 'modules'> & Pick<KindsOptions, 'actions'>;

export function addSharedOptions(command: Command): Command {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  return command
    .option('--game <file>', 'your own definitions: a .ts or .js module, or a .json file of kinds')
    .option('--level <name>', 'which level of an LDtk project')
    .option('--solid-layer <name>', 'another layer whose tiles are solid (repeatable)', collect)
    .option('--non-solid-layer <name>', 'a layer that makes no solids, such as a backdrop (repeatable)', collect)
    .option('--solid-property <name>', 'another property that marks solid tiles (repeatable)', collect)
    .option('--solid-tile <id>', 'another solid tile, as 12 or tileset:12 (repeatable)', collect)
    .option('--solid-value <value>', 'another solid IntGrid value of LDtk (repeatable)', collect)
    .option('--one-way <name>', 'another name or id of one-way platforms (repeatable)', collect)
    .option('--ladder <name>', 'another name or id of ladders (repeatable)', collect)
    .option('--hazard <name>', 'another name or id of hazards (repeatable)', collect)
    .option('--project <file>', "the Tiled project with the classes' defaults, as a path from the map")
    .addOption(new Option('--rules <version>', 'find solids as the first release did').choices(['1']));
}

/** A parser for a flag that takes a whole number from 0 to `max`. */
export function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${max}.`);
  };
}

/** The level options that were given. */
export function levelOptionsOf(flags: SharedFlags): Omit<LoadLevelOptions, 'fetch'> {
  const ids = (list?: string[]): (string | number)[] | undefined =>
    list?.flatMap((text) => text.split(',')).map((id) => (/^\s*\d+\s*$/.test(id) ? Number(id) : id));
  const platforms = new Map<string, PlatformOptions>();
  for (const key of ['oneWay', 'ladder', 'hazard'] as const) {
    for (const name of flags[key] ?? []) platforms.set(name, { ...platforms.get(name), [key]: true });
  }
  const options = {
    platforms: platforms.size > 0 ? Object.fromEntries(platforms) : undefined,
    level: flags.level,
    solidLayers: flags.solidLayer,
    nonSolidLayers: flags.nonSolidLayer,
    rules: flags.rules && Number(flags.rules),
    project: flags.project,
    solidProperties: flags.solidProperty,
    solidTiles: ids(flags.solidTile),
    solidValues: ids(flags.solidValue),
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** Reads the file of `--game`: kinds as JSON, or a module, each of whose exports may be a list, or an object of definitions. */
export async function loadGame(file: string | undefined): Promise<Game> {
  if (file === undefined) return {};
  if (!existsSync(file))
    throw new FoecraftError(`${file} can't be read: there is no such file. Check the path of --game.`);
  if (isKindsFile(file)) return { enemies: await readKinds(file) };
  const loading = isTypeScript(file) ? importBundle(file) : import(pathToFileURL(resolve(file)).href);
  const module: Record<string, unknown> = await loading.catch((error: unknown) => {
    if (error instanceof FoecraftError) throw new FoecraftError(`${file} failed to load: ${error.message}`);
    const reason = error instanceof Error ? error.message : error;
    throw new FoecraftError(`${file} failed to load: ${reason}. It must run in Node, with no page or renderer.`);
  });
  const exported = ['components', 'enemies', 'systems', 'modules', 'actions'].filter(
    (key) => module[key] !== undefined,
  );
  if (exported.length === 0) {
    throw new FoecraftError(
      `${file} exports none of "components", "enemies", "systems", "modules" and "actions". Add, say, "export const enemies = [...]".`,
    );
  }
  const listOf = (value: unknown): unknown =>
    typeof value === 'object' && value !== null ? Object.values(value) : value;
  return Object.fromEntries(exported.map((key) => [key, key === 'actions' ? module[key] : listOf(module[key])]));
}

export function warn(message: string): void {
  console.error(`warning: ${printable(message)}`);
}

export function note(message: string): void {
  console.error(`note: ${printable(message)}`);
}

/** Refuses a save or a replay where a scene or level is wanted, and says where it does go. */
export async function refuseStorage(file: string): Promise<void> {
  // Whatever reads the file next says why it can't be read.
  const text = await fetchText(file, fileFetch).catch(() => '');
  if (isReplay(text)) {
    throw new FoecraftError(
      `${file} is a replay. Give it to "run" or "why", or drop it on the page of "foecraft play".`,
    );
  }
  if (/"foecraft"\s*:\s*"save"/.test(text)) {
    throw new FoecraftError(`${file} is a save, which holds no level. Use "foecraft run SCENE --load ${file}".`);
  }
}

/** Reads a scene or level, and prints its warnings. */
export async function openScene(file: string, flags: SharedFlags): Promise<Scene> {
  await refuseStorage(file);
  const scene = await readScene(file, levelOptionsOf(flags));
  for (const warning of scene.loadedLevel?.warnings ?? []) warn(warning);
  return scene;
}

/** Makes a scene's world, and prints the warnings that spawning adds to its level's. */
export function openWorld(scene: Scene, options: Game & Omit<WorldOptions, 'level'>): World {
  const warnings = scene.loadedLevel?.warnings ?? [];
  const printed = warnings.length;
  const world = worldFromScene(scene, options);
  for (const warning of warnings.slice(printed)) warn(warning);
  return world;
}
