import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const folder = process.env.FOECRAFT_BASELINE;

/** The first release, to compare with: `FOECRAFT_BASELINE` names a checkout of it that has been built. */
export const baseline: typeof import('foecraft') | undefined = folder
  ? await import(pathToFileURL(join(resolve(folder), 'dist/index.js')).href)
  : undefined;
