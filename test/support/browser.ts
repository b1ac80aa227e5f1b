import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, extname, join, resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { build, type Rollup } from 'vite';
import { sourceAliases } from '../../scripts/source-aliases.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** The headless shell comes first, since it opens a page in much less time. */
const COMMANDS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  join(process.env.PROGRAMFILES ?? 'C:/Program Files', 'Google/Chrome/Application/chrome.exe'),
  join(process.env.LOCALAPPDATA ?? homedir(), 'Google/Chrome/Application/chrome.exe'),
];
const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

/** Chromium's warnings about having no GPU, which say nothing about the page. */
const SOFTWARE_WEBGL = /GPU stall due to ReadPixels|Automatic fallback to software WebGL/;

/** An installer that has held the lock for this long has died. */
const STALE_LOCK_MS = 15 * 60_000;

function findChromium(): string | undefined {
  const chosen = process.env.FOECRAFT_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`FOECRAFT_CHROMIUM names ${chosen}, which doesn't exist.`);
  const onPath = COMMANDS.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)));
  return chosen || [...onPath, ...PLACES, chromium.executablePath()].find((path) => existsSync(path));
}

function installChromium(): void {
  const run = (command: string, ...args: string[]): boolean =>
    spawnSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
      .status === 0;
  // The system's package brings the libraries that it needs, and Playwright's download doesn't.
  const root = process.getuid?.() === 0;
  if (root && run('apt-get', 'update') && run('apt-get', 'install', '-y', '--no-install-recommends', 'chromium'))
    return;
  const playwright = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  run(process.execPath, join(playwright, 'cli.js'), 'install', '--no-shell', 'chromium');
}

/** The path of a Chromium, installed first if there is none. Callers in other processes wait for one install. */
export async function ensureChromium(): Promise<string> {
  const lock = join(tmpdir(), `foecraft-chromium-${process.getuid?.() ?? 0}.lock`);
  for (;;) {
    const held = statSync(lock, { throwIfNoEntry: false });
    if (held && Date.now() - held.mtimeMs < STALE_LOCK_MS) {
      // A browser that is found during an install may be half there.
      await sleep(500);
      continue;
    }
    if (held) rmSync(lock, { recursive: true, force: true });
    const found = findChromium();
    if (found) return found;
    try {
      mkdirSync(lock);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') continue;
      throw error;
    }
    try {
      if (!findChromium()) installChromium();
    } finally {
      rmSync(lock, { recursive: true, force: true });
    }
    const installed = findChromium();
    if (installed) return installed;
    throw new Error('No Chromium was found, and installing one failed. Install it, or set FOECRAFT_CHROMIUM to one.');
  }
}

/** Starts headless Chromium, with WebGL in software. Close it in `afterAll`. */
export async function launchBrowser(args: readonly string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: await ensureChromium(), args: [...QUIET, ...args], timeout: 120_000 });
}

export interface OpenPage {
  page: Page;
  /** Console errors, console warnings and uncaught exceptions so far. */
  errors: string[];
}

/** Opens a page, by default in a context of its own that closes with it. `init` runs in the page before its scripts. */
export async function openPage(
  browser: Browser | BrowserContext,
  url: string,
  { init, ...options }: BrowserContextOptions & { init?: string | (() => void) } = {},
): Promise<OpenPage> {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 }, ...options });
  const errors: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    // Code from `page.evaluate` has no URL. Chromium advises it to read pixels another way, which is not the page's fault.
    const testReadsPixels = !message.location().url && message.text().includes('willReadFrequently');
    const warned = message.type() === 'warning' && !SOFTWARE_WEBGL.test(message.text()) && !testReadsPixels;
    if (warned || message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  if (init) await page.addInitScript(init);
  await page.goto(url);
  return { page, errors };
}

/** What the page shows, in device pixels, as RGBA. */
export async function screenshot(page: Page): Promise<PNG> {
  return PNG.sync.read(await page.screenshot());
}

export interface Site {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves on 127.0.0.1: `files` by path, then `folders` by prefix, as in `{ '/scenes/': 'scenes' }`. */
export async function serve(
  files: ReadonlyMap<string, string | Uint8Array>,
  folders: Record<string, string> = {},
): Promise<Site> {
  const read = (path: string): string | Uint8Array | undefined => {
    if (files.has(path)) return files.get(path);
    for (const [prefix, folder] of Object.entries(folders)) {
      const base = resolve(ROOT, folder);
      const file = join(base, path.slice(prefix.length));
      const inside = path.startsWith(prefix) && file.startsWith(base + sep);
      if (inside && statSync(file, { throwIfNoEntry: false })?.isFile()) return readFileSync(file);
    }
    return path === '/favicon.ico' ? '' : undefined;
  };
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url!, 'http://127.0.0.1').pathname).replace(/\/$/, '/index.html');
    const body = read(path);
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' });
    response.end(body);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}

/**
 * Bundles a page with Vite, in memory, and serves it with `folders` (by default `scenes/`). `entry` is an HTML
 * file, or a module to run in an empty page whose body fills the window. Paths count from the repository's root.
 * `packages` swaps imports for other installed versions, as in `{ 'pixi.js': 'pixi-oldest' }`.
 */
export async function servePage(
  entry: string | URL,
  folders: Record<string, string> = {},
  packages: Record<string, string> = {},
): Promise<Site> {
  const swaps = Object.entries(packages).map(([find, replacement]) => ({ find, replacement }));
  const input = entry instanceof URL ? fileURLToPath(entry) : resolve(ROOT, entry);
  const { output } = (await build({
    configFile: false,
    root: dirname(input),
    logLevel: 'error',
    resolve: { alias: [...sourceAliases, ...swaps] },
    build: { write: false, minify: false, target: 'esnext', cssCodeSplit: false, rollupOptions: { input } },
  })) as Rollup.RollupOutput;
  const files = new Map(output.map((file) => [`/${file.fileName}`, file.type === 'chunk' ? file.code : file.source]));
  const html = [...files.keys()].find((name) => name.endsWith('.html'));
  const styles = [...files.keys()].filter((name) => name.endsWith('.css'));
  const blank = `<!doctype html><meta charset="utf-8"><body style="margin:0;height:100vh;overflow:hidden">
    ${styles.map((name) => `<link rel="stylesheet" href="${name}">`).join('')}
    <script type="module" src="/${output[0].fileName}"></script>`;
  files.set('/index.html', html ? files.get(html)! : blank);
  return serve(files, { '/scenes/': 'scenes', ...folders });
}
