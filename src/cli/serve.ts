import type { Command } from 'commander';
import { pageOptionsOf } from './page-options.ts';
import { copyTilesBeside, openBrowser, type ServerOptions, startServer } from './server/index.ts';
import {
  addSharedOptions,
  levelOptionsOf,
  loadGame,
  refuseStorage,
  type SharedFlags,
  warn,
  wholeNumber,
} from './shared-options.ts';

interface ServeFlags extends SharedFlags {
  port?: number;
  open: boolean;
  copyTiles?: boolean;
}

function addServerOptions(command: Command): Command {
  return addSharedOptions(command)
    .option('--port <number>', 'the port on 127.0.0.1 (default: the first free one from 4560)', wholeNumber(65535))
    .option('--no-open', "print the URL, but don't open a browser");
}

async function serve(options: ServerOptions, flags: ServeFlags): Promise<void> {
  // A broken module is better refused here than in the browser's console.
  await loadGame(flags.game);
  if (options.file !== undefined) await refuseStorage(options.file);
  const { game, port } = flags;
  const server = await startServer({
    ...options,
    game,
    port,
    levelOptions: await pageOptionsOf(options.file, levelOptionsOf(flags)),
  });
  for (const warning of server.warnings) warn(warning);
  console.log(server.url);
  console.error('F2 switches between playing and editing. Ctrl+C stops the server.');
  if (flags.open) openBrowser(server.url);
}

export function addServeCommands(program: Command): void {
  const play = program
    .command('play')
    .description('play and debug a scene or level in the browser')
    .argument('[file]', 'a scene or level (default: the bundled games)');
  addServerOptions(play).action((file: string | undefined, flags: ServeFlags) => serve({ mode: 'play', file }, flags));

  const edit = program
    .command('edit')
    .description('edit a level in the browser, and see what its enemies see')
    .argument('[file]', 'a level, or the name of a new .tmj', 'level.tmj')
    .option('--copy-tiles', "put the bundled tiles' picture beside the level, so that Tiled can show it");
  addServerOptions(edit).action((file: string, flags: ServeFlags) =>
    serve({ mode: 'edit', file, tilesImage: flags.copyTiles ? copyTilesBeside(file) : undefined }, flags),
  );
}
