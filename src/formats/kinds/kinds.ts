import { checkKeys } from '../../core/math/index.ts';
import type { Kind, WorldOptions } from '../../core/world/index.ts';
import { type Fetch, fetchText } from '../files.ts';
import { buildKinds, type KindsOptions, sampleWorld } from './build.ts';
import { type KindsSource, readSource } from './source.ts';

const OPTIONS = ['actions', 'components', 'enemies', 'modules'];

/**
 * Makes kinds from a file of them, or from a scene's: its text, which may have comments, or parsed JSON. Give them
 * to `createWorld({ enemies })` or `reloadKinds`. `file` is what error messages call it.
 */
export function kindsFromJson(json: unknown, options: KindsOptions & { file?: string } = {}): Kind[] {
  checkKeys('The options of kindsFromJson', options, [...OPTIONS, 'file']);
  return buildKinds(readSource(json, options.file ?? 'The kinds'), options);
}

/** Fetches a file of kinds, or a scene, and makes its kinds. */
export async function loadKinds(url: string, options: KindsOptions & { fetch?: Fetch } = {}): Promise<Kind[]> {
  checkKeys('The options of loadKinds', options, [...OPTIONS, 'fetch']);
  return buildKinds(readSource(await fetchText(url, options.fetch), url), options);
}

/** The options of a world that knows a source's kinds. Each takes the place of the game's of its name. */
export function withKinds<Options extends KindsOptions & WorldOptions>(
  source: KindsSource | undefined,
  options: Options,
): Omit<Options, 'actions'> {
  const { actions: _, ...rest } = options;
  if (!source) return rest;
  const kinds = buildKinds(source, options);
  const others = (options.enemies ?? []).filter(({ name }) => !Object.hasOwn(source.definitions, name));
  return { ...rest, enemies: [...others, ...kinds] };
}

/** Every kind that `worldFromScene` would know for a scene: the built-in ones, the game's and the scene's own. */
export function kindsOfScene(scene: { readonly kinds?: KindsSource }, options: KindsOptions = {}): readonly Kind[] {
  return sampleWorld(withKinds(scene.kinds, options)).kinds;
}
