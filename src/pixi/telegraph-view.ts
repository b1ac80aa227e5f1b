import { Graphics } from 'pixi.js';
import type { Point } from '../core/math/index.ts';
import type { Telegraph, World } from '../core/world/index.ts';
import { telegraphsOf } from '../core/world/index.ts';
import type { View } from './view.ts';

/** The colour of a telegraph as 0xRRGGBB, or undefined to leave it out. */
export type TelegraphColor = (telegraph: Telegraph) => number | undefined;

/** Red for what can hurt the players' team, and white for their own attacks. */
const byTeam: TelegraphColor = ({ team }) => (team === 0 ? 0xffffff : 0xff4d4d);

/** The part of the outline that has filled by now: from the centre outward, or along a box. */
function filled({ shape, x, y, heading, length, points, progress }: Telegraph): Point[] {
  if (shape !== 'box')
    return points.map((point) => ({ x: x + (point.x - x) * progress, y: y + (point.y - y) * progress }));
  const back = length * (1 - progress);
  const isFar = (corner: number): boolean => corner === 1 || corner === 2;
  return points.map((point, corner) =>
    isFar(corner) ? { x: point.x - heading.x * back, y: point.y - heading.y * back } : point,
  );
}

/** Draws telegraphs on the ground: an outline that fills during the wind-up, and flashes while it harms. */
export class TelegraphView {
  readonly graphics = new Graphics();
  readonly #colorOf: TelegraphColor | undefined;
  #empty = true;

  constructor(option: boolean | TelegraphColor = true) {
    this.#colorOf = option === true ? byTeam : option || undefined;
  }

  draw(world: World | undefined, { left, top, right, bottom }: View): void {
    const { graphics } = this;
    if (!this.#empty) graphics.clear();
    this.#empty = true;
    if (!world || !this.#colorOf) return;
    const project = (points: readonly Point[]): Point[] => points.map((point) => world.level.project(point));
    for (const telegraph of telegraphsOf(world)) {
      const { active, locked, progress } = telegraph;
      const outline = project(telegraph.points);
      const across = outline.some(({ x }) => x >= left) && outline.some(({ x }) => x <= right);
      const shown = across && outline.some(({ y }) => y >= top) && outline.some(({ y }) => y <= bottom);
      const color = shown ? this.#colorOf(telegraph) : undefined;
      if (color === undefined) continue;
      this.#empty = false;
      graphics.poly(outline).fill({ color, alpha: active ? 0.6 : 0.14 });
      graphics.stroke({ color, alpha: locked ? 0.95 : 0.45, width: 1 });
      if (!active && progress > 0) graphics.poly(project(filled(telegraph))).fill({ color, alpha: 0.3 });
    }
  }
}
