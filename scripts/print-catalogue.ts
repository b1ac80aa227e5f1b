// Prints what apps/shared/bestiary.ts fetches. The apps' build runs it.
import { existsSync } from 'node:fs';
import { kindsOfScene } from '../src/formats/kinds/index.ts';
import { bestiaryAsJson } from './bestiary-json.ts';

const hasSheet = (name: string): boolean => existsSync(new URL(`../scenes/assets/${name}.json`, import.meta.url));
const names = kindsOfScene({}).map(({ name }) => name);

console.log(JSON.stringify({ kinds: bestiaryAsJson(), sheets: names.filter(hasSheet) }));
