// Writes dist/foecraft.min.js, for pages with no bundler.
import { mkdirSync, writeFileSync } from 'node:fs';
import { bundleScriptTag } from './script-tag.ts';

const dist = new URL('../dist/', import.meta.url);
mkdirSync(dist, { recursive: true });
writeFileSync(new URL('foecraft.min.js', dist), await bundleScriptTag());
