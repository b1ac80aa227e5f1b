// The first release, as the baseline of workloads that no peer does.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type * as Foecraft from 'foecraft';

const COMMIT = '2ff36af';
const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** The folder of its built package: FOECRAFT_RELEASE, or else one that is built from its commit when first wanted. */
export function releaseFolder(): string {
  if (process.env.FOECRAFT_RELEASE) return process.env.FOECRAFT_RELEASE;
  const folder = join(ROOT, '.cache', `release-${COMMIT}`);
  if (existsSync(join(folder, 'built'))) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-x', '-C', folder], {
    input: execFileSync('git', ['archive', COMMIT], { cwd: ROOT, maxBuffer: 1 << 28 }),
  });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  execFileSync('npm', ['run', '--silent', 'build:library'], { cwd: folder, stdio: 'inherit' });
  writeFileSync(join(folder, 'built'), '');
  return folder;
}

/** Its main entry, or another such as 'debug'. It is typed as today's, so use only what it had. */
export async function loadRelease<Entry = typeof Foecraft>(entry = ''): Promise<Entry> {
  return import(pathToFileURL(join(releaseFolder(), 'dist', entry, 'index.js')).href);
}
