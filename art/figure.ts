import { fill, type Grid, grid, type Layer, mirror, outline, stack } from './grid.ts';
import type { Clip, Sheet } from './sheet.ts';

/** Facing left is the mirror image of facing right. */
export type Facing = 'down' | 'up' | 'right';

/** A person. Places are in pixels from the centre of the body. */
export interface Figure {
  /** Head and torso, 12 pixels wide, ending just above the legs. */
  trunk: Record<Facing, Grid>;
  hand: string;
  leg: Grid;
  /** What is carried while standing or walking. */
  carried?: (facing: Facing) => Layer;
  /** The weapon in each of the four frames of an attack: raised, drawn back, let go, recovering. */
  attack?: (facing: Facing, frame: number) => Layer;
}

const CANVAS = 48;
export const AHEAD: Record<Facing, readonly [number, number]> = { down: [0, 1], up: [0, -1], right: [1, 0] };

const placed = (...layers: Layer[]): Layer => {
  const shifted = layers.map(([picture, x, y]): Layer => [picture, x + CANVAS / 2 - 1, y + CANVAS / 2 - 1]);
  return [outline(stack(fill(CANVAS - 2, CANVAS - 2), ...shifted)), 0, 0];
};

/** `stride` is -1, 0 or 1: which leg is forward. `shift` moves all but the legs. */
function pose(figure: Figure, facing: Facing, stride: number, [dx, dy]: readonly [number, number], held?: Layer): Grid {
  const { leg } = figure;
  const trunk = figure.trunk[facing];
  const hand = grid(figure.hand);
  const side = facing === 'right';
  const legs: Layer[] = side
    ? [
        [leg, stride ? -4 : -2, stride > 0 ? 1 : 2],
        [leg, stride ? 2 : 0, stride < 0 ? 1 : 2],
      ]
    : [
        [leg, -3, stride > 0 ? 0 : 2],
        [leg, 1, stride < 0 ? 0 : 2],
      ];
  const hands: Layer[] = side
    ? [[hand, dx - 1 + 2 * stride, dy + 1 - Math.abs(stride)]]
    : [
        [hand, dx - 6, dy + (stride > 0 ? 1 : 0)],
        [hand, dx + 4, dy + (stride < 0 ? 1 : 0)],
      ];
  const person = placed(...legs, [trunk, dx - 6, dy + 3 - trunk.length], ...hands);
  const weapon = held ? [placed([held[0], held[1] + dx, held[2] + dy])] : [];
  return stack(fill(CANVAS, CANVAS), ...(facing === 'up' ? [...weapon, person] : [person, ...weapon]));
}

/** A clip for each of the four directions. */
export function directed(name: string, draw: (facing: Facing) => Grid[], rest: Pick<Clip, 'time' | 'once'>): Clip[] {
  return [
    { name: `${name}-down`, frames: draw('down'), ...rest },
    { name: `${name}-up`, frames: draw('up'), ...rest },
    { name: `${name}-left`, frames: draw('right').map(mirror), ...rest },
    { name: `${name}-right`, frames: draw('right'), ...rest },
  ];
}

export function figureSheet(figure: Figure): Sheet {
  const { carried, attack } = figure;
  const idle = (facing: Facing): Grid[] => [0, 1].map((sink) => pose(figure, facing, 0, [0, sink], carried?.(facing)));
  const walk = (facing: Facing): Grid[] =>
    [1, 0, -1, 0].map((stride) => pose(figure, facing, stride, [0, stride ? -1 : 0], carried?.(facing)));
  const strike = (facing: Facing): Grid[] =>
    [0, -1, 1, 0].map((lean, frame) => {
      const [x, y] = AHEAD[facing];
      return pose(figure, facing, lean > 0 ? 1 : 0, [x * lean, y * lean], attack?.(facing, frame));
    });
  const clips = [
    ...directed('idle', idle, { time: [600, 400] }),
    ...directed('walk', walk, { time: 120 }),
    ...(attack ? directed('attack', strike, { time: [120, 180, 100, 100], once: true }) : []),
  ];
  return { canvas: CANVAS, body: 12, clips };
}
