import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FoecraftError } from '../../core/math/index.ts';
import { MAX_FILE_BYTES } from '../../formats/files.ts';
import { parseJson } from '../../formats/text.ts';
import { isKindsFile, isTypeScript } from '../bundle-game.ts';
import { bundleForPage, linkLibrary } from './game-modules.ts';
import { Project, type ProjectOptions } from './project.ts';
import { fileReply, jsonReply, type Reply, readBody, refusalOf, textReply } from './responses.ts';

/** The same three folders up, whether this runs from src/ or dist/. */
export const PACKAGE = fileURLToPath(new URL('../../..', import.meta.url));

/** A browser keeps unsaved work by port, so it helps if the port is the same each time. */
const USUAL_PORT = 4560;
const PORTS_TO_TRY = 20;
const MOST_TUNING_BYTES = 1 << 20;

const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'content-security-policy':
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'none'; frame-ancestors 'self'",
};

export interface ServerOptions extends ProjectOptions {
  /** 0 for any free port. Default: the first free one from 4560. */
  port?: number;
  /** The folder of the built apps. Default: the package's dist/apps. */
  apps?: string;
}

export interface RunningServer {
  /** The page to open: the playground's or the editor's. */
  readonly url: string;
  /** What was odd about the file, as sentences. */
  readonly warnings: readonly string[];
  close(): Promise<void>;
}

function folderReply(folder: string, path: string): Promise<Reply | undefined> | undefined {
  const file = join(folder, path);
  return file.startsWith(join(folder, sep)) ? fileReply(file) : undefined;
}

async function userFileReply(project: Project, path: string): Promise<Reply | undefined> {
  const module = project.gameModules.get(path);
  const file = module ?? project.files.get(path);
  const reply = file === undefined ? undefined : await fileReply(file);
  if (!reply) return undefined;
  // Opened in a tab of its own, an SVG or a level named .html must not run as one of our pages.
  const headers = { ...reply.headers, 'content-security-policy': "sandbox; default-src 'none'" };
  if (module && isTypeScript(module)) {
    const type = { 'content-type': 'text/javascript; charset=utf-8' };
    return { headers: { ...headers, ...type }, body: await bundleForPage(module) };
  }
  return { headers, body: module && !isKindsFile(module) ? linkLibrary(reply.body.toString()) : reply.body };
}

async function saveReply(project: Project, request: IncomingMessage): Promise<Reply> {
  const expected = request.headers['if-match'];
  if (expected === undefined) return textReply(428, 'Send the version that is replaced as If-Match.');
  const body = await readBody(request, MAX_FILE_BYTES);
  if (!body) return textReply(413, `The level is over the limit of ${MAX_FILE_BYTES >> 20} MiB. Split it up.`);
  const { saved, version } = await project.save(body, expected);
  return jsonReply({ version }, saved ? 200 : 412);
}

async function tuningReply(project: Project, request: IncomingMessage): Promise<Reply> {
  const body = await readBody(request, MOST_TUNING_BYTES);
  if (!body) return textReply(413, 'That is too much to be tuning.');
  return textReply(200, await project.saveTuning(parseJson(body.toString(), 'The tuning')));
}

async function route(request: IncomingMessage, project: Project, apps: string): Promise<Reply> {
  const path = decodeURIComponent(request.url!.split('?')[0]!);
  if (request.method === 'PUT' && path === '/api/level') return saveReply(project, request);
  if (request.method === 'PUT' && path === '/api/kinds') return tuningReply(project, request);
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return textReply(405, 'Only the level and its kinds can be written.');
  if (path === '/api/session') return jsonReply(await project.session());
  if (path === '/api/level') return jsonReply(await project.levelStatus());
  if (path === '/api/kinds') return jsonReply(await project.kindsStamp());
  if (path === '/editor') return { status: 302, headers: { location: '/editor/' }, body: '' };
  if (path === '/favicon.ico') return { status: 204, body: '' };
  const reply =
    (await userFileReply(project, path)) ??
    (path.startsWith('/scenes/')
      ? await folderReply(join(PACKAGE, 'scenes'), path.slice('/scenes'.length))
      : await folderReply(apps, path === '/' ? '/playground/index.html' : path.replace(/\/$/, '/index.html')));
  return reply ?? textReply(404, 'This is not part of the apps, nor a file that the level refers to.');
}

function errorReply(error: unknown): Reply {
  const status = error instanceof FoecraftError || error instanceof URIError ? 400 : 500;
  return textReply(status, error instanceof Error ? error.message : String(error));
}

async function listen(server: Server, wanted: number | undefined): Promise<number> {
  const ports =
    wanted === undefined ? [...Array.from({ length: PORTS_TO_TRY }, (_, i) => USUAL_PORT + i), 0] : [wanted];
  let reason = '';
  for (const port of ports) {
    const error = await new Promise<NodeJS.ErrnoException | undefined>((settle) => {
      server.once('error', settle).listen(port, '127.0.0.1', () => settle(undefined));
    });
    server.removeAllListeners('error').removeAllListeners('listening');
    if (!error) return (server.address() as AddressInfo).port;
    reason = error.code === 'EADDRINUSE' ? 'is in use' : `can't be used (${error.code})`;
  }
  throw new FoecraftError(`Port ${ports[0]} ${reason}. Choose another with --port, or leave that out.`);
}

/** Serves the playground and the editor on 127.0.0.1. A file that can't be loaded is refused before it listens. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const project = await Project.open(options);
  const apps = options.apps ?? join(PACKAGE, 'dist', 'apps');
  if (!existsSync(apps)) throw new FoecraftError(`The apps are not built: ${apps} is missing. Run "npm run build".`);
  const server = createServer(async (request, response) => {
    const refusal = refusalOf(request, request.socket.localPort ?? 0);
    const { status, headers, body } = refusal
      ? textReply(403, refusal)
      : await route(request, project, apps).catch(errorReply);
    response.writeHead(status ?? 200, { ...HEADERS, ...headers, 'content-length': Buffer.byteLength(body) }).end(body);
  });
  const port = await listen(server, options.port);
  return {
    url: `http://127.0.0.1:${port}/${options.mode === 'edit' ? 'editor/' : ''}`,
    warnings: project.warnings,
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}
