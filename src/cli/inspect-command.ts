import type { Command } from 'commander';
import { FoecraftError } from '../core/math/index.ts';
import { spawnsOf } from '../formats/index.ts';
import { kindsOfScene } from '../formats/kinds/kinds.ts';
import { readScene } from '../node/index.ts';
import { describeLevel, levelReport } from './inspect.ts';
import { addSharedOptions, levelOptionsOf, loadGame, refuseStorage, type SharedFlags, warn } from './shared-options.ts';

async function inspect(file: string, flags: SharedFlags & { json?: boolean }): Promise<void> {
  const game = await loadGame(flags.game);
  await refuseStorage(file);
  const scene = await readScene(file, levelOptionsOf(flags));
  const level = scene.loadedLevel;
  if (!level)
    throw new FoecraftError(`${file} is a scene with no level file to inspect. Give a level, or use "foecraft check".`);
  const entities = spawnsOf(scene, kindsOfScene(scene, game)).map(({ kind, options: { name, x, y } }) => ({
    name,
    kind: kind.name,
    x,
    y,
  }));
  for (const warning of level.warnings) warn(warning);
  console.log(flags.json ? JSON.stringify(levelReport(level, entities)) : describeLevel(level, entities));
}

export function addInspectCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description("show a level's solids, the rules that found them, its entities and warnings")
    .argument('<level>', 'a Tiled, LDtk, Moving AI or text level')
    .option('--json', 'print it as JSON');
  addSharedOptions(command).action(inspect);
}
