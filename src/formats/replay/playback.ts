import { checkInteger, FoecraftError, show } from '../../core/math/index.ts';
import type { World, WorldOptions } from '../../core/world/index.ts';
import { createFullWorld } from '../../presets/index.ts';
import type { KindsOptions } from '../kinds/build.ts';
import { damaged } from '../save/envelope.ts';
import { Loader } from '../save/loader.ts';
import { readState } from '../save/read-state.ts';
import { loadBody } from '../save/save.ts';
import { Comparison, type Divergence } from './check.ts';
import { adoptKinds } from './kinds.ts';
import type { Replay } from './replay.ts';

/** The game's own definitions, which a replay can't hold, and the kernels to play it with. */
export type PlaybackOptions = Pick<WorldOptions, 'components' | 'enemies' | 'systems' | 'modules' | 'kernels'> &
  Pick<KindsOptions, 'actions'>;

function checkReplay(replay: Replay): void {
  if (!replay?.recording) throw new FoecraftError(`Expected a replay from openReplay, but got ${show(replay)}.`);
}

/** A new world that a replay fits. */
export function worldForReplay(replay: Replay, { actions, ...options }: PlaybackOptions): World {
  checkReplay(replay);
  const { level, tickRate, gravity, levelOfDetail } = replay;
  const world = createFullWorld({ ...options, level, tickRate, gravity, levelOfDetail, capacity: 1 });
  adoptKinds(world, replay.recording.kinds, replay.file, actions);
  return world;
}

/** Puts a world at the start of a replay, or throws and leaves it as it was. */
export function startReplay(world: World, replay: Replay, loader: Loader): Comparison {
  checkReplay(replay);
  const { start, startCheck, checkEvery } = replay.recording;
  adoptKinds(world, replay.recording.kinds, replay.file);
  loadBody(world, start, replay.file, loader, () => {
    if (world.tick !== replay.firstTick) throw damaged(replay.file, '"firstTick" is not the tick of "start"');
  });
  // Whether a spawn overflows depends on it.
  world.sim.ecs.capacity = Math.max(Number(start.capacity ?? 1), world.sim.ecs.entities.count);
  return new Comparison(world, startCheck, checkEvery);
}

/** Does again what the host did before the next tick. */
export function applyChange(world: World, change: string, file: string, loader: Loader): void {
  const { tick } = world;
  const place = `${file}, the change before tick ${tick + 1}`;
  loader.change(readState(place, JSON.parse(change), world.sim.ecs.entities.count));
  if (world.tick !== tick) throw damaged(place, 'it changes the tick');
}

/** A replay being played in a world of its own. */
export class Playback {
  readonly replay: Replay;
  readonly world: World;
  readonly #loader: Loader;
  readonly #comparison: Comparison;

  /** @internal */
  constructor(replay: Replay, options: PlaybackOptions) {
    this.replay = replay;
    this.world = worldForReplay(replay, options);
    this.#loader = new Loader(this.world);
    this.#comparison = startReplay(this.world, replay, this.#loader);
    this.#applyFinalChange();
  }

  /** What didn't fit this release or these definitions so far, as sentences. */
  get resets(): string[] {
    return [...this.#loader.resets];
  }

  /** Whether the whole state is compared. If the release or definitions changed its layout, only the bodies are. */
  get exact(): boolean {
    return this.#comparison.exact;
  }

  /** Where the run first differed from the recording, if it has so far. It plays on regardless. */
  get divergence(): Divergence | undefined {
    return this.#comparison.divergence;
  }

  /** Whether every recorded tick has run. */
  get done(): boolean {
    return this.world.tick >= this.replay.lastTick;
  }

  /** Makes the recorded changes and runs one tick. Past the end it runs with no changes. */
  step(): void {
    const { world, replay } = this;
    const frame = replay.recording.frames.get(world.tick + 1);
    if (frame?.change) applyChange(world, frame.change, replay.file, this.#loader);
    world.step();
    this.#comparison.compare(frame?.check);
    this.#applyFinalChange();
  }

  /** Runs on until `tick`, by default the last recorded one. */
  runTo(tick: number = this.replay.lastTick): this {
    checkInteger(`The tick to play ${this.replay.file} to`, tick, this.world.tick, Number.MAX_SAFE_INTEGER);
    while (this.world.tick < tick) this.step();
    return this;
  }

  #applyFinalChange(): void {
    const { file, lastTick, recording } = this.replay;
    if (recording.finalChange && this.world.tick === lastTick) {
      applyChange(this.world, recording.finalChange, file, this.#loader);
    }
  }
}

/** Makes a world at the start of a replay, ready to play. Give it the definitions that the game gave `createWorld`. */
export function playReplay(replay: Replay, options: PlaybackOptions = {}): Playback {
  return new Playback(replay, options);
}
