import { cosDegrees, createWorld, type Level, type Point, sightCone, sinDegrees } from 'foecraft';
import type { Game } from '../../shared/session.ts';
import type { Item } from './items.ts';

const MAX_KEPT = 4096;

/** What each item sees, by the game's own geometry. A cone is worked out again only if it may have changed. */
export class Cones {
  readonly #game: Game;
  readonly #known = new Map<string, Point[]>();
  #tiles: Level | undefined;
  #obstacles = '';
  #level: Level | undefined;

  constructor(game: Game) {
    this.#game = game;
  }

  update(tiles: Level, items: readonly Item[]): void {
    const spawns = items.flatMap(({ obstacle }) => obstacle ?? []);
    const obstacles = JSON.stringify(spawns.map(({ kind, options }) => [kind.name, options]));
    if (tiles === this.#tiles && obstacles === this.#obstacles) return;
    [this.#tiles, this.#obstacles, this.#level] = [tiles, obstacles, tiles];
    this.#known.clear();
    if (spawns.length === 0) return;
    const { components, modules } = this.#game;
    const enemies = [...new Set(spawns.map(({ kind }) => kind))];
    const world = createWorld({
      components,
      modules,
      enemies,
      level: tiles,
      capacity: spawns.length,
      kernels: 'scalar',
    });
    for (const { kind, options } of spawns) world.spawn(kind, options);
    this.#level = world.level;
  }

  of({ x, y, heading, eye }: Pick<Item, 'x' | 'y' | 'heading' | 'eye'>): readonly Point[] {
    if (!eye || !this.#level) return [];
    const key = [x, y, heading, eye.range, eye.fov, eye.nearRadius].join();
    if (!this.#known.has(key)) {
      if (this.#known.size >= MAX_KEPT) this.#known.clear();
      const facing = { x: cosDegrees(heading), y: sinDegrees(heading) };
      this.#known.set(key, sightCone(this.#level, { x, y, heading: facing, ...eye }));
    }
    return this.#known.get(key)!;
  }
}
