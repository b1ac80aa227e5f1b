import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { type RunningServer, type ServerOptions, startServer } from '../../src/cli/server/index.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BUILDS = join(tmpdir(), `foecraft-apps-${process.getuid?.() ?? 0}`);
const KEEP_MS = 60 * 60_000;

function hashOfSources(): string {
  const hash = createHash('sha256').update(readFileSync(join(ROOT, 'package-lock.json')));
  for (const folder of ['apps', 'src', 'scenes']) {
    for (const name of readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).sort()) {
      const path = join(ROOT, folder, name);
      if (statSync(path).isFile()) hash.update(`${folder}/${name}\0`).update(readFileSync(path));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * The folder of the apps, built from the sources as they are now. Builds are kept by the hash of their sources, and
 * appear whole or not at all, so workers share one and at worst make the same one twice.
 */
export async function buildApps(): Promise<string> {
  const folder = join(BUILDS, hashOfSources());
  if (existsSync(folder)) return folder;
  mkdirSync(BUILDS, { recursive: true });
  for (const old of readdirSync(BUILDS).map((name) => join(BUILDS, name))) {
    const made = statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - made > KEEP_MS) rmSync(old, { recursive: true, force: true });
  }
  const outDir = mkdtempSync(`${folder}-`);
  try {
    await build({ configFile: join(ROOT, 'apps/vite.config.ts'), logLevel: 'error', build: { outDir } });
    renameSync(outDir, folder);
  } catch (error) {
    rmSync(outDir, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** Starts the real server on a free port, as `foecraft play` does unless `mode` says `edit`. Close it afterwards. */
export async function serveApps(options: Partial<ServerOptions> = {}): Promise<RunningServer> {
  return startServer({ mode: 'play', port: 0, apps: await buildApps(), ...options });
}
