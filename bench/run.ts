// Runs the named workloads, or all. A workload is a folder with a main.ts, and gets a process of its
// own, so that what the engine learned from one cannot slow or speed the next.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const inBench = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const known = readdirSync(inBench('.')).filter((name) => existsSync(inBench(`${name}/main.ts`)));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;

const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no workload "${unknown}". Choose from ${known.join(', ')}.`);
  process.exit(1);
}
if (!existsSync(inBench('peers/node_modules')))
  spawnSync('npm ci', { cwd: inBench('peers'), shell: true, stdio: 'inherit' });

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of chosen) {
  const flags = ['--expose-gc', '--max-old-space-size=8192', '--import', 'tsx'];
  const env = { ...process.env, TSX_TSCONFIG_PATH: inBench('tsconfig.json') };
  const { status } = spawnSync(process.execPath, [...flags, inBench(`${name}/main.ts`)], { stdio: 'inherit', env });
  if (status !== 0) process.exitCode = 1;
}
