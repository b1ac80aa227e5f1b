import { checkLevelOfDetail, LAST_TICK, type LevelOfDetailOptions } from '../../core/bodies/index.ts';
import { checkKeys, checkNumber } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import { damaged, listAt, openFile, recordAt, sealFile, textAt, wholeAt } from '../save/envelope.ts';
import type { LoadOptions } from '../save/save.ts';
import { CHECK_LENGTH } from './check.ts';
import { decodeLayout, encodeLayout } from './layout.ts';
import { checked, decodeGravity, decodePlatforms, encodePlatforms } from './platforms.ts';
import { decodeShapes, encodeShapes } from './shapes.ts';
import { decodeTiles, encodeTiles } from './tiles.ts';

/** The most ticks between checks. It keeps the time that a replay takes in proportion to its size. */
export const MOST_BETWEEN_CHECKS = 600;

/** What a recording holds of one tick. */
export interface Frame {
  /** What the host changed just before the tick, as JSON text. */
  change?: string;
  /** `checkOf` the world just after it. */
  check?: string;
}

/** A run from a saved state on. */
export interface Recording {
  readonly start: Record<string, unknown>;
  /** The world's data kinds, as `encodeKinds` gives them. */
  readonly kinds: readonly string[];
  readonly startCheck: string;
  readonly checkEvery: number;
  /** The frames that hold anything, by tick. */
  readonly frames: ReadonlyMap<number, Frame>;
  /** What the host changed after the last tick, such as tuning while paused, as JSON text. */
  readonly finalChange?: string;
}

/** A replay file that has been read and checked. Play it with `playReplay`. */
export interface Replay {
  /** What error messages call it. */
  readonly file: string;
  /** The tiles and shapes that it was recorded on, without any art. */
  readonly level: Level;
  readonly tickRate: number;
  /** That of its world, or 0. */
  readonly gravity: number;
  /** That of its world, if it had one. */
  readonly levelOfDetail?: LevelOfDetailOptions;
  /** It begins with the world as tick `firstTick` left it, and ends after `lastTick`. */
  readonly firstTick: number;
  readonly lastTick: number;
  /** `world.hash()` at the end of the recording. */
  readonly hash: string;
  /** The game's own data, as given on export. */
  readonly data: unknown;
  /** @internal */
  readonly recording: Recording;
}

/** The ticks that have a check: each multiple of `every` after the first tick, and the last. */
function checkedTicks(firstTick: number, lastTick: number, every: number): number[] {
  const ticks: number[] = [];
  for (let tick = firstTick - (firstTick % every) + every; tick < lastTick; tick += every) ticks.push(tick);
  return lastTick > firstTick ? [...ticks, lastTick] : [];
}

export function writeReplay(replay: Omit<Replay, 'file' | 'tickRate'>): string {
  const { level, firstTick, lastTick, hash, data } = replay;
  const { start, kinds, startCheck, checkEvery, frames, finalChange } = replay.recording;
  const checks = checkedTicks(firstTick, lastTick, checkEvery).map((tick) => frames.get(tick)!.check);
  const changes = [...frames].flatMap(([tick, { change }]) => (change ? [{ tick, ...JSON.parse(change) }] : []));
  const head = { data, firstTick, lastTick, hash, tiles: encodeTiles(level) };
  const tail = finalChange ? { finalChange: JSON.parse(finalChange) } : {};
  // What format 1 cannot hold. A replay without any of it stays in format 1, which every release opens.
  const newer = {
    ...encodeLayout(level),
    ...encodeShapes(level),
    ...encodePlatforms(level, replay.gravity),
    ...(kinds.length > 0 && { kinds }),
  };
  const body = { ...head, ...newer, start, changes, ...tail, checkEvery, checks: startCheck + checks.join('') };
  return sealFile('replay', body, Object.keys(newer).length > 0 || start.levelOfDetail ? 2 : 1);
}

function readChanges(
  file: string,
  body: Record<string, unknown>,
  firstTick: number,
  lastTick: number,
): Map<number, Frame> {
  const frames = new Map<number, Frame>();
  let before = firstTick;
  for (const item of listAt(`${file}, "changes"`, body.changes)) {
    const { tick, ...change } = recordAt(`${file}, "changes"`, item);
    before = wholeAt(`${file}, the tick of a change`, tick, before + 1, lastTick);
    frames.set(before, { change: JSON.stringify(change) });
  }
  return frames;
}

/** Reads and checks a replay from this release or any earlier one. */
export function openReplay(source: string | Uint8Array, options: LoadOptions = {}): Replay {
  checkKeys('The options of openReplay', options, ['file']);
  const { file = 'The replay' } = options;
  const body = openFile('replay', source, file);
  const firstTick = wholeAt(`${file}, "firstTick"`, body.firstTick, 0, LAST_TICK);
  const checkEvery = wholeAt(`${file}, "checkEvery"`, body.checkEvery, 1, MOST_BETWEEN_CHECKS);
  const checks = textAt(`${file}, "checks"`, body.checks);
  const longest = Math.floor(checks.length / CHECK_LENGTH) * checkEvery;
  const lastTick = wholeAt(`${file}, "lastTick"`, body.lastTick, firstTick, firstTick + longest);
  const ticks = checkedTicks(firstTick, lastTick, checkEvery);
  if (checks.length !== CHECK_LENGTH * (ticks.length + 1)) {
    throw damaged(
      `${file}, "checks"`,
      `expected ${CHECK_LENGTH * (ticks.length + 1)} digits, but found ${checks.length}`,
    );
  }
  const frames = readChanges(file, body, firstTick, lastTick);
  for (const [i, tick] of ticks.entries()) {
    frames.set(tick, { ...frames.get(tick), check: checks.slice(CHECK_LENGTH * (i + 1), CHECK_LENGTH * (i + 2)) });
  }
  const start = recordAt(`${file}, "start"`, body.start);
  const kinds = listAt(`${file}, "kinds"`, body.kinds ?? []).map((text) => textAt(`${file}, "kinds"`, text));
  const finalChange =
    body.finalChange === undefined ? undefined : JSON.stringify(recordAt(`${file}, "finalChange"`, body.finalChange));
  return {
    file,
    level: decodeShapes(
      file,
      body,
      decodePlatforms(file, body, decodeLayout(file, body, decodeTiles(`${file}, "tiles"`, body.tiles))),
    ),
    gravity: decodeGravity(file, body),
    ...(start.levelOfDetail !== undefined && {
      levelOfDetail: checked(`${file}, "start"`, () => checkLevelOfDetail(start.levelOfDetail)),
    }),
    tickRate: checkNumber(`${file}, "tickRate"`, start.tickRate, 1, 1000),
    firstTick,
    lastTick,
    hash: textAt(`${file}, "hash"`, body.hash),
    data: body.data,
    recording: { start, kinds, startCheck: checks.slice(0, CHECK_LENGTH), checkEvery, frames, finalChange },
  };
}

/** Whether a file's text says that it is a replay, and not a scene, level or save. It checks nothing else. */
export function isReplay(text: string): boolean {
  return /"foecraft"\s*:\s*"replay"/.test(text);
}
