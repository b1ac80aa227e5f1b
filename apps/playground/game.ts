import type { World } from 'foecraft';
import type { DebuggerOptions } from 'foecraft/debugger';
import type { InputRecord } from 'foecraft/input';
import type { Renderer } from 'foecraft/pixi';
import type { Art } from 'foecraft/sprite';
import type { ComponentType } from 'preact';
import type { Outcome } from './games/round.ts';
import type { Stage } from './stage.ts';

/** What a view knows of a frame besides the world. */
export interface Conditions {
  /** How long ticks have lately taken. */
  msPerTick: number;
  /** Whether the debugger is open. Its overlays then take the place of the game's cones and red wash. */
  debugging: boolean;
  /** Which controls its prompts may name. In a replay there are none to press. */
  prompts: 'keys' | 'touch' | 'none';
}

/** What a game draws besides its level and sprites. It reads the world and never changes it. */
export interface View {
  /** Called before each frame. */
  draw(world: World, conditions: Conditions): void;
}

/** How a game fills the window. */
export type Framing =
  /** Always this resolution. */
  | { width: number; height: number }
  /** The whole window, at the whole-number scale that shows about this many game pixels on its shorter side. */
  | { about: number }
  /** The whole window, at the screen's own resolution. */
  | 'direct';

/** A game whose files have arrived. */
export interface LoadedGame {
  art: Art;
  /** It may read signals: the picture is set up again when they change. */
  framing(): Framing;
  createWorld(): World;
  createView(renderer: Renderer): View;
  /** Hands each player's input to the world. */
  drive(world: World, inputs: readonly InputRecord[]): void;
  outcome(world: World): Outcome;
  /** A sentence for the card at the end. */
  summary(world: World): string;
  /** From 0 to 1, for the red wash. */
  alarm?(world: World): number;
  /** Whether recording a tick costs so much that it waits for the debugger. */
  heavy?: boolean;
  /** Controls of its own, for the bar below the game. */
  Settings?: ComponentType;
  /** Sentences about its files. */
  warnings?: readonly string[];
}

export interface Game {
  /** What follows the # in the page's address, and what marks its replays. */
  id: string;
  title: string;
  /** For a later level, which the list of games leaves out: the id of the game that it belongs to. */
  levelOf?: string;
  /** The level that follows. The cards at the start and after a win lead to it. */
  next?: Game;
  /** For the card that shows while the game waits for its player. */
  goal?: string;
  /** A sentence before the goal that names a control, for a keyboard and for a touch screen. */
  tip?: { keys: string; touch: string };
  /** The headings of the cards at the end. */
  endings: { won?: string; lost: string };
  players: 1 | 2;
  controls: readonly (readonly [keys: string, action: string])[];
  /** The labels of the on-screen buttons, by bit. */
  buttons: readonly string[];
  /** The bundled map that the editor opens. */
  map?: string;
  /** Whether its files may change on disk, so that each start loads them again. */
  reloads?: boolean;
  /** Stores what has been tuned in the debugger. */
  saveTuning?: DebuggerOptions['saveTuning'];
  /** What stands beside the game. */
  Panel?: ComponentType<{ stage: Stage }>;
  load(): Promise<LoadedGame>;
}
