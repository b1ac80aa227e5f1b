import { VERSION } from 'pixi.js';
import { FoecraftError } from '../core/math/index.ts';

/**
 * Before 8.7, PixiJS multiplies the numbers of a data texture by its alpha channel as it uploads them.
 *
 * This folder reaches the names that PixiJS 7 lacks through `import * as PIXI`. A named import of one would stop the
 * page from loading, before this check could say why.
 */
export function checkPixiVersion(): void {
  const [major, minor = 0] = VERSION.split('.').map(Number);
  if (major === 8 && minor >= 7) return;
  throw new FoecraftError(
    `foecraft/pixi needs PixiJS 8.7 or a later 8.x, but this is ${VERSION}. Run "npm install pixi.js@8", ` +
      'or draw the world yourself: the rest of Foecraft works with any version.',
  );
}
