import type { OverlayLayer } from '../core/debug/index.ts';
import { checkKeys, FoecraftError, type Point, show } from '../core/math/index.ts';
import type { PlaybackOptions, Replay } from '../formats/storage.ts';
import type { TunedOption } from './tuned-options.ts';

export interface DebuggerOptions {
  /** The element that shows the game, usually its canvas. The debugger lies over it and follows its size. */
  over: Element;
  /**
   * Where a point of the world is now, in CSS pixels from the top left corner of `over`. It may move, scale
   * and rotate. Default: world units are the pixels of the canvas.
   */
  toScreen?: (point: Point) => Point;
  /** Whether it starts open. Default true. */
  open?: boolean;
  /** The `KeyboardEvent.code` that opens and closes it, or null for none. Default 'Backquote'. */
  hotkey?: string | null;
  /** The overlays that are on at first. Default: all but 'tiles' and 'flow'. */
  layers?: readonly OverlayLayer[];
  /** The most bytes of history. Default 64 MiB. */
  memory?: number;
  /** With false it costs nothing while closed, and each opening starts a new history. Default true. */
  recordWhileClosed?: boolean;
  /** The `components`, `enemies` and `systems` that the game gave `createWorld`. A dropped replay needs them. */
  game?: PlaybackOptions;
  /** The game's own JSON data for an exported replay, such as the name of the level. */
  replayData?: () => unknown;
  /** Offered each replay that is opened. Return true to show it yourself; otherwise the debugger draws it without art. */
  onReplay?: (replay: Replay) => boolean | Promise<boolean>;
  /** Plays this replay in the world, which needs its level. */
  replay?: Replay;
  /** Names the game, on a page that has several. What is tuned stays for the next debugger of that name. Default ''. */
  tuning?: string;
  /** Stores what has been tuned, and may return a sentence to show. Default: the browser downloads a file of kinds. */
  saveTuning?: (tuned: readonly TunedOption[]) => Promise<string | undefined>;
}

const FUNCTIONS = ['toScreen', 'replayData', 'onReplay', 'saveTuning'] as const;

export function checkOptions(options: DebuggerOptions): void {
  const others = ['over', 'open', 'hotkey', 'layers', 'memory', 'recordWhileClosed', 'game', 'replay', 'tuning'];
  checkKeys('The options of mountDebugger', options, [...others, ...FUNCTIONS]);
  if (typeof options.over?.getBoundingClientRect !== 'function') {
    throw new FoecraftError(`"over" must be the element that shows the game, but is ${show(options.over)}.`);
  }
  for (const key of FUNCTIONS) {
    if (options[key] !== undefined && typeof options[key] !== 'function') {
      throw new FoecraftError(`"${key}" must be a function, but is ${show(options[key])}.`);
    }
  }
}
