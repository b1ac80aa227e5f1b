import { type Command, Option } from 'commander';
import { writeSave } from '../node/index.ts';
import { openRun } from './open-run.ts';
import { checkDistinct, checkOutput, writeOutput } from './output-file.ts';
import { Picture } from './picture.ts';
import { describeRun, Tally } from './report.ts';
import { addSharedOptions, note, type SharedFlags, wholeNumber } from './shared-options.ts';
import { traceLine } from './trace.ts';

interface RunFlags extends SharedFlags {
  ticks?: number;
  save?: string;
  load?: string;
  json?: boolean;
  trace?: string;
  svg?: string;
  kernels?: 'simd' | 'scalar';
}

const DEFAULT_TICKS = 600;
const MILLISECONDS_BETWEEN_PROGRESS = 2000;

async function run(file: string, flags: RunFlags): Promise<void> {
  const { world, step, files, recordedTicks, leftOut, conclude } = await openRun(file, flags);
  for (const path of [flags.trace, flags.svg]) if (path !== undefined) checkOutput(path, [...files, flags.load ?? '']);
  if (flags.save !== undefined) checkOutput(flags.save, files);
  checkDistinct({ '--trace': flags.trace, '--svg': flags.svg, '--save': flags.save });

  const ticks = flags.ticks ?? recordedTicks ?? DEFAULT_TICKS;
  const tally = new Tally(world, ticks);
  const picture = flags.svg === undefined ? undefined : new Picture(world, ticks);
  const runTicks = (trace?: (line: string) => void): void => {
    for (let tick = 1, lastProgress = performance.now(); tick <= ticks; tick++) {
      const start = performance.now();
      step();
      tally.afterTick(performance.now() - start);
      picture?.afterTick();
      trace?.(traceLine(world));
      if (start - lastProgress < MILLISECONDS_BETWEEN_PROGRESS) continue;
      console.error(`tick ${tick} of ${ticks} (${Math.floor((100 * tick) / ticks)}%)`);
      lastProgress = start;
    }
  };
  if (flags.trace === undefined) runTicks();
  else writeOutput(flags.trace, runTicks);
  if (picture) writeOutput(flags.svg!, (write) => write(picture.toSvg(`Tick ${world.tick}`)));
  if (flags.save !== undefined) await writeSave(world, flags.save);
  conclude();
  if (leftOut && !flags.json) note(leftOut);
  const report = tally.report();
  console.log(flags.json ? JSON.stringify(report) : describeRun(file, world, report));
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('simulate a scene, level or replay, and print a report')
    .argument('<file>', 'a scene, level or replay')
    .option('--ticks <count>', `how many ticks to run (default: ${DEFAULT_TICKS}, or a whole replay)`, wholeNumber(1e9))
    .option('--load <file>', 'start from a save of this scene')
    .option('--save <file>', 'save the world at the end')
    .option('--json', 'print the report as JSON')
    .option('--trace <file>', 'write one JSON line after each tick')
    .option('--svg <file>', 'draw the walls, trails and cones')
    .addOption(new Option('--kernels <kind>', 'which kernels to use').choices(['simd', 'scalar']));
  addSharedOptions(command).action(run);
}
