import { cosDegrees, sinDegrees } from 'foecraft';
import { loadAseprite } from 'foecraft/formats';
import type { SpriteSheet } from 'foecraft/sprite';
import { fetchCatalogue } from '../../shared/bestiary.ts';
import type { Item } from '../state/items.ts';
import { COLOURS, colourOf } from './colours.ts';
import type { Pictures } from './pictures.ts';
import { drawUpright } from './projection.ts';

/** The bundled sheet and tag that show each stock kind. The bestiary's sheets have their kinds' names. A star is the direction that it faces. */
const LOOKS: Readonly<Record<string, readonly [sheet: string, tag: string]>> = {
  player: ['hero', 'idle-*'],
  guard: ['guard', 'idle-*'],
  archer: ['archer', 'idle-*'],
  sentry: ['sentry', 'idle-*'],
  walker: ['hero-2', 'idle-*'],
  swarmer: ['swarmer', 'walk'],
  kamikaze: ['shooter', 'dart'],
  flyer: ['shooter', 'saucer'],
  door: ['items', 'door-closed'],
  obstacle: ['items', 'crate'],
};

export type Figure = Pick<Item, 'kind' | 'x' | 'y' | 'width' | 'height' | 'heading' | 'obstacle' | 'fault'>;

/** Still pictures of the built-in kinds, and of those that extend them. Others are drawn as lettered badges. */
export class Sprites {
  readonly #pictures: Pictures;
  readonly #sheets = new Map<string, SpriteSheet>();
  #looks = new Map<string, (typeof LOOKS)[string]>();

  constructor(pictures: Pictures) {
    this.#pictures = pictures;
  }

  async load(): Promise<void> {
    const { sheets } = await fetchCatalogue();
    this.#looks = new Map([...sheets.map((name) => [name, [name, 'idle-*']] as const), ...Object.entries(LOOKS)]);
    const names = new Set([...this.#looks.values()].map(([sheet]) => sheet));
    await Promise.all(
      [...names].map(async (name) => this.#sheets.set(name, await loadAseprite(`/scenes/assets/${name}.json`))),
    );
  }

  #lookOf(kind: Item['kind']): (typeof LOOKS)[string] | undefined {
    return kind && (this.#looks.get(kind.name) ?? this.#lookOf(kind.parent));
  }

  /** Draws on a context that is in world units. */
  draw(context: CanvasRenderingContext2D, figure: Figure): void {
    const { kind, x, y, width, height, heading, obstacle } = figure;
    const [name, pattern] = this.#lookOf(kind) ?? ['', ''];
    const [across, down] = [cosDegrees(heading), sinDegrees(heading)];
    const direction = Math.abs(across) >= Math.abs(down) ? (across < 0 ? 'left' : 'right') : down < 0 ? 'up' : 'down';
    const tag = name === 'items' && obstacle?.options.open ? 'door-open' : pattern.replace('*', direction);
    const sheet = this.#sheets.get(name);
    const frame = sheet?.frames[sheet.clips.find((clip) => clip.name === tag)?.frames[0] ?? 0];
    const picture = frame && this.#pictures.get({ url: sheet.image });
    if (!picture) {
      drawUpright(context, figure, () => drawBadge(context, figure));
      return;
    }
    const box: [number, number, number, number] = obstacle
      ? [x - width / 2, y - height / 2, width, height]
      : [x - frame.originX, y - frame.originY, frame.width, frame.height];
    drawUpright(context, figure, () => {
      context.imageSmoothingEnabled = context.getTransform().a < 1;
      context.drawImage(picture, frame.x, frame.y, frame.width, frame.height, ...box);
    });
  }
}

function drawBadge(context: CanvasRenderingContext2D, figure: Figure): void {
  const [width, height] = [figure.width || 12, figure.height || 12];
  const exit = figure.kind?.name === 'exit';
  context.fillStyle = `${colourOf(figure)}${exit ? 'b0' : 'ff'}`;
  context.beginPath();
  context.roundRect(figure.x - width / 2, figure.y - height / 2, width, height, Math.min(width, height) / 5);
  context.fill();
  context.fillStyle = COLOURS.ink;
  context.font = `bold ${Math.min(width, height) * (exit ? 0.36 : 0.7)}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillText(exit ? 'EXIT' : ([...(figure.kind?.name ?? '')][0]?.toUpperCase() ?? ''), figure.x, figure.y + 0.4);
}
