// Compiles kernels/ to WebAssembly and inlines it as a module, so that there is no file to fetch.
import { readdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

/** Shared by kernels and inlined into them, so it exports nothing itself. */
const LIBRARY = 'lanes.ts';

const entries = readdirSync('kernels').filter((file) => file.endsWith('.ts') && file !== LIBRARY);
const options =
  '--enable simd --runtime stub --importMemory --noExportMemory --noAssert -O3 --converge -o kernels.wasm';

let binary: Uint8Array | undefined;
const { error, stderr } = await asc.main([...entries.sort().map((file) => `kernels/${file}`), ...options.split(' ')], {
  writeFile(_name, contents) {
    if (typeof contents !== 'string') binary = contents;
  },
});
if (error || !binary) throw new Error(`The kernels did not compile:\n${stderr}`);

const base64 = Buffer.from(binary).toString('base64').replace(/=+$/, '');
writeFileSync(
  'src/ecs/kernel-bytes.ts',
  `// Made by scripts/build-kernels.ts from kernels/.\nexport const KERNEL_BASE64: string = '${base64}';\n`,
);
