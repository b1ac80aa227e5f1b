// Compiles kernels/ to WebAssembly and inlines it as a module, so that there is no file to fetch.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const OUTPUT = 'src/ecs/kernel-bytes.ts';
const OPTIONS = '--enable simd --runtime stub --importMemory --noExportMemory --noAssert -O3 -o kernels.wasm';
/** Shared by kernels and inlined into them, so it exports nothing itself. */
const LIBRARY = 'kernels/lanes.ts';

const sources = readdirSync('kernels')
  .filter((file) => file.endsWith('.ts'))
  .map((file) => `kernels/${file}`)
  .sort();
const inputs = [...sources, 'node_modules/assemblyscript/package.json'].map((file) => readFileSync(file, 'utf8'));
const digest = createHash('sha256')
  .update(OPTIONS + inputs.join())
  .digest('hex');
const header = `// Made by scripts/build-kernels.ts from kernels/ (${digest.slice(0, 16)}).\n`;

if (!existsSync(OUTPUT) || !readFileSync(OUTPUT, 'utf8').startsWith(header)) {
  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main([...sources.filter((file) => file !== LIBRARY), ...OPTIONS.split(' ')], {
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error || !binary) throw new Error(`The kernels did not compile:\n${stderr}`);
  const base64 = Buffer.from(binary).toString('base64').replace(/=+$/, '');
  writeFileSync(OUTPUT, `${header}export const KERNEL_BASE64: string = '${base64}';\n`);
}
