import type { Entity } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';
import type { Module, WalkStatus, World } from '../world/index.ts';
import type { Sketch } from './sketch.ts';

/**
 * What an entity senses, knows, has chosen and is doing. Each module adds its own part, which is absent from an entity
 * that has no component for it.
 */
export interface Explanation {
  entity: Entity;
  name: string;
  kind: string;
  tick: number;
  /** As `world.statusOf` gives them. */
  state: string;
  target: Entity;
  journey?: { status: WalkStatus; goal: Point; path: Point[] };
  /** All of its parts as plain sentences. */
  sentences: string[];
}

/** A module's part of an overlay layer. Several modules may draw on one layer. */
export interface LayerTool {
  /** Its name in the debugger, and what it shows. The module that owns the layer gives them. */
  readonly legend?: readonly [title: string, meaning: string];
  /** Whether it is left out unless it is asked for. */
  readonly optional?: boolean;
  draw(sketch: Sketch): void;
}

/**
 * How a built-in module explains and draws itself. It stands in the module's `debug.ts`, which only `foecraft/debug`
 * imports, so that it stays out of a game's bundle. None of it may change the world.
 */
export interface ModuleTools {
  /** The tools are used in the worlds that have this module. */
  readonly module: Module;
  /** Adds the module's part to an explanation, and returns its sentences. Earlier modules' parts are there already. */
  explain?(world: World, explanation: Explanation): string[];
  readonly layers?: Readonly<Record<string, LayerTool>>;
  /** Called when a debugger starts to watch a world, for tools that must listen to it. */
  watch?(world: World): void;
}
