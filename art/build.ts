import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { buildAssets } from './assets.ts';

function write(name: string, content: Buffer | string): void {
  writeFileSync(new URL(`../scenes/assets/${name}`, import.meta.url), content);
  console.log(`scenes/assets/${name}`);
}

const { images, documents } = buildAssets();
for (const [name, image] of Object.entries(images)) write(name, PNG.sync.write(image));
for (const [name, data] of Object.entries(documents)) write(name, `${JSON.stringify(data, null, 2)}\n`);
