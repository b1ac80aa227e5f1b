import { loadAseprite } from 'foecraft/formats';
import { type Art, type ArtOptions, defineArt } from 'foecraft/sprite';

/** Where the bundled art is served. */
export const ASSETS = '/scenes/assets/';

/** The colours of the art's palette that the games draw with. */
export const Color = {
  ink: 0x14101e,
  slate: 0x474264,
  pale: 0xcbcadf,
  white: 0xf7f4ec,
  red: 0xd43d4c,
  orange: 0xf0853c,
  yellow: 0xffd65e,
  lime: 0x8cce5c,
  aqua: 0x6cd6ea,
} as const;

type Looks = NonNullable<ArtOptions['kinds']>;

/** Loads some of the bundled sheets, by name. */
export async function loadArt(names: readonly string[], kinds: Looks): Promise<Art> {
  const sheets = await Promise.all(names.map(async (name) => [name, await loadAseprite(`${ASSETS}${name}.json`)]));
  return defineArt({ sheets: Object.fromEntries(sheets), kinds });
}

/** The art of the stock kinds, and `more` from the same sheets or from `others`. */
export function loadDungeonArt(more: Looks = {}, others: readonly string[] = []): Promise<Art> {
  return loadArt([...new Set(['hero', 'hero-2', 'guard', 'archer', 'sentry', 'swarmer', 'items', ...others])], {
    player: 'hero',
    walker: 'hero-2',
    swarmer: { sheet: 'swarmer', stagger: true },
    kamikaze: { sheet: 'swarmer', stagger: true, tint: 0xffd0a0 },
    arrow: { sheet: 'items', idle: 'arrow', turn: 'rotate' },
    ...more,
  });
}
