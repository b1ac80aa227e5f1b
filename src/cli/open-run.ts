import { FoecraftError } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { fetchText } from '../formats/files.ts';
import { isReplay, openReplay, playReplay } from '../formats/index.ts';
import { fileFetch } from '../node/files.ts';
import { readSave } from '../node/index.ts';
import { bundledGameOf } from './bundled-games.ts';
import { describeLeftOut } from './left-out.ts';
import { loadGame, openScene, openWorld, type SharedFlags, warn } from './shared-options.ts';

/** A world that is ready to step, whether it came from a scene, a level or a replay. */
export interface Run {
  readonly world: World;
  step(): void;
  /** The files that it was made from. */
  readonly files: readonly string[];
  /** How long a replay is. */
  readonly recordedTicks?: number;
  /** A sentence on the level's objects that are of no kind, if there are any. */
  readonly leftOut?: string;
  /** Warns of whatever went otherwise than the file says. */
  conclude(): void;
}

type OpenFlags = SharedFlags & { kernels?: 'simd' | 'scalar'; load?: string };

async function openRecording(file: string, text: string, flags: OpenFlags): Promise<Run> {
  if (flags.load !== undefined)
    throw new FoecraftError(`${file} is a replay, which has its own start. Leave out --load.`);
  const replay = openReplay(text, { file });
  const game = await (flags.game === undefined ? bundledGameOf(replay) : loadGame(flags.game));
  const playback = playReplay(replay, { ...game, kernels: flags.kernels });
  return {
    world: playback.world,
    step: () => playback.step(),
    files: [file, flags.game ?? file],
    recordedTicks: replay.lastTick - replay.firstTick,
    conclude() {
      for (const reset of playback.resets) warn(reset);
      if (!playback.divergence) return;
      const { tick, agreedAt } = playback.divergence;
      const since = agreedAt + 1 < tick ? ` (it still agreed at tick ${agreedAt})` : '';
      warn(
        `${file} first differs from its recording at tick ${tick}${since}. If the game has enemies or systems of its own, name them with --game.`,
      );
    },
  };
}

export async function openRun(file: string, flags: OpenFlags): Promise<Run> {
  const text = await fetchText(file, fileFetch);
  if (isReplay(text)) return openRecording(file, text, flags);
  const game = await loadGame(flags.game);
  const scene = await openScene(file, flags);
  const world = openWorld(scene, { ...game, kernels: flags.kernels });
  for (const reset of flags.load === undefined ? [] : (await readSave(world, flags.load)).resets) warn(reset);
  const leftOut = describeLeftOut(scene, world.kinds);
  return { world, step: () => world.step(), files: [...scene.files, flags.game ?? file], leftOut, conclude() {} };
}
