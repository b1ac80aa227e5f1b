import { Container, Graphics } from 'pixi.js';
import { Blocks, platformLines } from '../core/space/index.ts';
import { boundsOf } from './camera.ts';
import { CellImage, type TileArea } from './cell-image.ts';
import type { LayerContext, LayerView } from './layer-view.ts';
import { paintShape } from './outlines-layer.ts';
import { NO_DONOR } from './tile-edits.ts';

const opaque = (rgb: number): number => 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);

/** The floor is faintly chequered, so that a camera's movement shows on it. */
function colorOf(blocks: number, cost: number, odd: boolean): number {
  const { Movement, Sight, Shots } = Blocks;
  if (blocks & Movement) return blocks & Sight ? 0x5a6380 : blocks & Shots ? 0x4f8794 : 0x2b5489;
  if (blocks !== Blocks.Nothing) return 0x33633f;
  if (cost !== 1) return cost > 1 ? 0x453829 : 0x31364a;
  return odd ? 0x1d2030 : 0x202435;
}

/** A level in flat colours, by what each tile and shape blocks: all of it, or only the edits that have no picture to borrow. */
export class SolidsLayer implements LayerView {
  readonly container = new Container();
  readonly #context: LayerContext;
  readonly #whole: boolean;
  #image: CellImage | undefined;
  #shapes: Graphics | undefined;
  #shapesAreStale = true;

  constructor(context: LayerContext, whole: boolean) {
    this.#context = context;
    this.#whole = whole;
  }

  draw(): void {
    const { level, edits } = this.#context;
    if (!this.#image && (this.#whole || edits.donors.size > 0)) {
      this.#image = new CellImage(level.width, level.height, boundsOf(level)!, (column, row) => {
        const tile = row * level.width + column;
        if (!this.#whole && edits.donors.get(tile) !== NO_DONOR) return 0;
        const blocks = edits.blocks.get(tile) ?? level.tileBlocksAt(column, row);
        return opaque(colorOf(blocks, level.costAt(column, row), ((column + row) & 1) === 1));
      });
      this.container.addChild(this.#image.sprite);
    }
    this.#image?.refresh();
    if (this.#whole && this.#shapesAreStale && level.shapes.length + level.platforms.length > 0) this.#drawShapes();
  }

  #drawShapes(): void {
    const { level, edits } = this.#context;
    this.#shapes ??= this.container.addChild(new Graphics());
    this.#shapesAreStale = false;
    const graphics = this.#shapes.clear();
    // Walls go over what stops less.
    for (const shape of [...level.shapes].sort(
      (a, b) => +(a.blocks === Blocks.Everything) - +(b.blocks === Blocks.Everything),
    )) {
      const { blocks, tile } = shape;
      if (blocks === Blocks.Nothing || (tile && edits.blocks.has(tile[1] * level.width + tile[0]))) continue;
      paintShape(graphics, shape, colorOf(blocks, 1, false), level.tileWidth / 8);
    }
    const standing = level.platforms.filter(({ column, row }) => !edits.blocks.has(row * level.width + column));
    for (const { color, points } of standing.flatMap((tile) => platformLines(level, tile))) {
      graphics.poly(points, false).stroke({ color, width: level.tileWidth / 8 });
    }
  }

  invalidate(area?: TileArea): void {
    this.#image?.invalidate(area);
    const { shapes, platforms } = this.#context.level;
    this.#shapesAreStale ||= platforms.length > 0 || shapes.some(({ tile }) => tile);
  }

  destroy(): void {
    this.#image?.destroy();
    this.#shapes?.destroy();
    this.container.destroy();
  }
}
