import { type Command, Option } from 'commander';
import { worldFromScene } from '../formats/index.ts';
import { checkOutput, OutputFile } from './output-file.ts';
import { Picture } from './picture.ts';
import { describeRun, Tally } from './report.ts';
import { addSharedOptions, loadGame, openScene, type SharedFlags, wholeNumber } from './shared-options.ts';
import { traceLine } from './trace.ts';

interface RunFlags extends SharedFlags {
  ticks: number;
  json?: boolean;
  trace?: string;
  svg?: string;
  kernels?: 'simd' | 'scalar';
}

const MILLISECONDS_BETWEEN_PROGRESS = 2000;

async function run(file: string, flags: RunFlags): Promise<void> {
  const game = await loadGame(flags.game);
  const scene = await openScene(file, flags);
  const world = worldFromScene(scene, { ...game, kernels: flags.kernels });
  for (const path of [flags.trace, flags.svg])
    if (path !== undefined) checkOutput(path, [...scene.files, flags.game ?? '']);

  const { ticks } = flags;
  const tally = new Tally(world, ticks);
  const picture = flags.svg === undefined ? undefined : new Picture(world, ticks);
  const trace = flags.trace === undefined ? undefined : new OutputFile(flags.trace);
  for (let tick = 1, lastProgress = performance.now(); tick <= ticks; tick++) {
    const start = performance.now();
    world.step();
    tally.afterTick(performance.now() - start);
    picture?.afterTick();
    trace?.write(traceLine(world));
    if (start - lastProgress < MILLISECONDS_BETWEEN_PROGRESS) continue;
    console.error(`tick ${tick} of ${ticks} (${Math.floor((100 * tick) / ticks)}%)`);
    lastProgress = start;
  }
  trace?.close();
  if (picture) new OutputFile(flags.svg!).write(picture.toSvg(`Tick ${world.tick}`)).close();
  const report = tally.report();
  console.log(flags.json ? JSON.stringify(report) : describeRun(file, world, report));
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('simulate a scene or level, and print a report')
    .argument('<file>', 'a scene or a level')
    .option('--ticks <count>', 'how many ticks to run', wholeNumber(1e9), 600)
    .option('--json', 'print the report as JSON')
    .option('--trace <file>', 'write one JSON line after each tick')
    .option('--svg <file>', 'draw the walls, trails and cones')
    .addOption(new Option('--kernels <kind>', 'which kernels to use').choices(['simd', 'scalar']));
  addSharedOptions(command).action(run);
}
