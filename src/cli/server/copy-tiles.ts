import { constants, copyFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FoecraftError } from '../../core/math/index.ts';
import { PACKAGE } from './server.ts';

const NAME = 'foecraft-dungeon.png';

/** Puts the bundled tileset's picture beside a level, unless a file of its name is there, and returns that name. */
export function copyTilesBeside(level: string): string {
  const [bundled, copy] = [join(PACKAGE, 'scenes', 'assets', 'dungeon.png'), join(dirname(level), NAME)];
  try {
    if (!existsSync(copy)) copyFileSync(bundled, copy, constants.COPYFILE_EXCL);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new FoecraftError(`${copy} can't be written (${code}). Check that the folder exists and may be written to.`);
  }
  return NAME;
}
