import type { Command } from 'commander';
import { kindsOfScene, tiledTypesOf } from '../formats/index.ts';
import { addSharedOptions, loadGame, openScene, type SharedFlags } from './shared-options.ts';

async function printTypes(file: string | undefined, flags: SharedFlags): Promise<void> {
  const game = await loadGame(flags.game);
  const kinds = kindsOfScene(file === undefined ? {} : await openScene(file, flags), game);
  console.log(JSON.stringify(tiledTypesOf(kinds), null, 2));
}

export function addTypesCommand(program: Command): void {
  const command = program
    .command('types')
    .description("print the kinds as JSON for Tiled's Custom Types Editor")
    .argument('[scene]', 'a scene or a file of kinds, whose kinds are added');
  addSharedOptions(command).action(printTypes);
}
