// Compiles each folder of kernels/ to WebAssembly, and inlines it beside the module of the same name. So there is no
// file to fetch, and a game ships only the kernels of the modules that it uses.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { encodeBytes } from '../src/core/ecs/byte-text.ts';

const OPTIONS = '--enable simd --runtime stub --importMemory --noExportMemory --noAssert -O3 -o kernels.wasm';
/** What every folder's output depends on, besides its source. */
const SHARED = ['scripts/build-kernels.ts', 'src/core/ecs/byte-text.ts', 'node_modules/assemblyscript/package.json'];

/** Some files, and all that they import. */
function withImports(files: readonly string[]): string[] {
  const found = new Set(files);
  for (const file of found)
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/ from '(.+)';/g))
      found.add(posix.join(posix.dirname(file), `${path}.ts`));
  return [...found];
}

async function build(folder: string): Promise<void> {
  const output = `src/${folder === 'core' ? 'core/ecs' : `modules/${folder}`}/kernel-bytes.ts`;
  // What these files export are the kernels. What only they share lies in a folder below.
  const sources = readdirSync(`kernels/${folder}`)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => `kernels/${folder}/${file}`)
    .sort();
  const inputs = [...withImports(sources), ...SHARED].map((file) => readFileSync(file, 'utf8'));
  const digest = createHash('sha256')
    .update(OPTIONS + inputs.join())
    .digest('hex');
  const header = `// Made by scripts/build-kernels.ts from kernels/${folder} (${digest.slice(0, 16)}).\n`;
  if (existsSync(output) && readFileSync(output, 'utf8').startsWith(header)) return;

  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main([...sources, ...OPTIONS.split(' ')], {
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error || !binary) throw new Error(`kernels/${folder} did not compile:\n${stderr}`);
  writeFileSync(output, `${header}export const KERNEL_TEXT: string = ${JSON.stringify(encodeBytes(binary))};\n`);
}

for (const entry of readdirSync('kernels', { withFileTypes: true })) if (entry.isDirectory()) await build(entry.name);
