import type { Command } from 'commander';
import { checkScene, type SceneCheck } from '../analysis/index.ts';
import { FoecraftError } from '../core/math/index.ts';
import type { Level } from '../core/space/index.ts';
import { checkPicture } from './check-picture.ts';
import { printable } from './inspect.ts';
import { describeLeftOut } from './left-out.ts';
import { checkOutput, writeOutput } from './output-file.ts';
import {
  addSharedOptions,
  loadGame,
  note,
  openScene,
  openWorld,
  type SharedFlags,
  wholeNumber,
} from './shared-options.ts';

interface CheckFlags extends SharedFlags {
  json?: boolean;
  svg?: string;
  strict?: boolean;
  seconds?: number;
}

/** The exit code for a level that was read, but has problems. */
const FAULTY = 2;
const MOST_LISTED = 50;

function describeExposure(level: Level, { shares, cycleSeconds, seconds }: SceneCheck['exposure']): string {
  const floor = shares.filter((_, tile) => !level.isSolid(tile % level.width, Math.floor(tile / level.width)));
  const percent = (includes: (share: number) => boolean): string =>
    `${Math.round((100 * floor.filter(includes).length) / Math.max(1, floor.length))}%`;
  const cycle =
    cycleSeconds === null
      ? `Measured over ${Math.round(seconds)} s.`
      : cycleSeconds > 0
        ? `The longest patrol takes ${cycleSeconds.toFixed(1)} s.`
        : 'Nobody patrols.';
  return `${percent((share) => share > 0)} of the floor is watched at some time, and ${percent((share) => share > 0.5)} most of the time. ${cycle}`;
}

function describeCheck(file: string, level: Level, { problems, exposure, stealth }: SceneCheck): string {
  const listed = problems
    .slice(0, MOST_LISTED)
    .flatMap(({ severity, message, place }, i) => [`  ${i + 1}. ${severity}: ${message}`, `     ${place}`]);
  const title = `${file}: ${problems.length || 'no'} problem${problems.length === 1 ? '' : 's'}`;
  const rest = problems.length > MOST_LISTED ? ['  --json lists the rest.'] : [];
  return [title, ...listed, ...rest, describeExposure(level, exposure), stealth.summary].map(printable).join('\n');
}

async function check(file: string, flags: CheckFlags): Promise<void> {
  const game = await loadGame(flags.game);
  const scene = await openScene(file, flags);
  const world = openWorld(scene, game);
  if (flags.svg !== undefined) {
    if (!scene.level) throw new FoecraftError(`${file} has no level to draw. Leave out --svg, or give it a "level".`);
    checkOutput(flags.svg, [...scene.files, flags.game ?? file]);
  }
  const result = checkScene(scene, { ...game, seconds: flags.seconds });
  if (flags.svg !== undefined) writeOutput(flags.svg, (write) => write(checkPicture(file, world, result)));
  const ok = !result.problems.some(({ severity }) => severity === 'error' || flags.strict);
  const shares = Array.from(result.exposure.shares, (share) => Math.round(1000 * share) / 1000);
  const leftOut = describeLeftOut(scene, world.kinds);
  if (leftOut && !flags.json) note(leftOut);
  console.log(
    flags.json
      ? JSON.stringify({ ok, ...result, exposure: { ...result.exposure, shares } })
      : describeCheck(file, world.level, result),
  );
  if (!ok) process.exitCode = FAULTY;
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description(`find a level's problems, its exposure and an unseen way through; exits with ${FAULTY} on errors`)
    .argument('<file>', 'a scene or a level')
    .option('--json', 'print it as JSON')
    .option('--svg <file>', 'draw the exposure, the way and the problems')
    .option('--seconds <count>', 'how much play to look at (default: 180)', wholeNumber(3600))
    .option('--strict', 'fail on warnings too, such as there being no unseen way');
  addSharedOptions(command).action(check);
}
