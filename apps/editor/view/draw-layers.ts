import {
  type FoundTile,
  findTile,
  type ImageLayer,
  type LevelLayer,
  type LoadedLevel,
  type PlacedTile,
  placeTiles,
  type TileLayer,
} from 'foecraft/formats';
import { type Box, overlap } from './camera.ts';
import type { Pictures } from './pictures.ts';

type Context = CanvasRenderingContext2D;

/** Draws a tile about its centre, with its flips. */
export function drawTile(
  context: Context,
  pictures: Pictures,
  tile: FoundTile,
  at: Omit<PlacedTile, 'gid' | 'opacity'>,
  tint?: number,
): void {
  const { source, flipX, flipY, flipDiagonal } = tile;
  const picture = source && pictures.get(source.image, tint);
  if (!picture) return;
  const [width, height] = [source.width || picture.width, source.height || picture.height];
  if (!flipX && !flipY && !flipDiagonal && at.rotation === 0) {
    context.drawImage(
      picture,
      source.x,
      source.y,
      width,
      height,
      at.x - at.width / 2,
      at.y - at.height / 2,
      at.width,
      at.height,
    );
    return;
  }
  context.save();
  context.translate(at.x, at.y);
  context.rotate((at.rotation * Math.PI) / 180);
  context.scale(flipX ? -at.width : at.width, flipY ? -at.height : at.height);
  if (flipDiagonal) context.transform(0, 1, 1, 0, 0, 0);
  context.drawImage(picture, source.x, source.y, width, height, -0.5, -0.5, 1, 1);
  context.restore();
}

/** How far a tile may reach out of its cell, in world units. */
export function overhangOf({ tilesets, tileWidth, tileHeight }: LoadedLevel): number {
  let reach = 0;
  for (const set of tilesets) {
    const side = [...set.images.values()].reduce(
      (most, { width, height }) => Math.max(most, width, height),
      Math.max(set.tileWidth, set.tileHeight),
    );
    const excess = set.fitsGrid ? 0 : Math.max(0, side - Math.min(tileWidth, tileHeight));
    reach = Math.max(reach, excess + Math.max(Math.abs(set.offsetX), Math.abs(set.offsetY)));
  }
  return reach;
}

function drawGrid(context: Context, pictures: Pictures, level: LoadedLevel, layer: TileLayer, box: Box): void {
  const tiles = new Map<number, FoundTile | undefined>();
  for (const placed of placeTiles(level, layer, box)) {
    if (!tiles.has(placed.gid)) tiles.set(placed.gid, findTile(level.tilesets, placed.gid));
    const tile = tiles.get(placed.gid)!;
    const at = tile.flipDiagonal ? { ...placed, width: placed.height, height: placed.width } : placed;
    drawTile(context, pictures, tile, at, layer.tint);
  }
}

function drawImageLayer(context: Context, pictures: Pictures, layer: ImageLayer, box: Box): void {
  const { source } = layer;
  const picture = pictures.get(source.image, layer.tint);
  if (!picture) return;
  const [ownWidth, ownHeight] = [source.width || picture.width, source.height || picture.height];
  const [width, height] = [layer.width || ownWidth, layer.height || ownHeight];
  const starts = (repeats: boolean, at: number, side: number, from: number, to: number): number[] => {
    const first = at + Math.floor((from - at) / side) * side;
    return repeats
      ? Array.from({ length: Math.min(128, Math.ceil((to - first) / side)) }, (_, i) => first + i * side)
      : [at];
  };
  for (const y of starts(layer.repeatY, layer.y, height, box.top, box.bottom)) {
    for (const x of starts(layer.repeatX, layer.x, width, box.left, box.right)) {
      context.drawImage(picture, source.x, source.y, ownWidth, ownHeight, x, y, width, height);
    }
  }
}

export function boxOfTile({ x, y, width, height }: PlacedTile): Box {
  const reach = Math.hypot(width, height) / 2;
  return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
}

/** Draws what the visible layers have inside `box`, in the picture's pixels, without parallax or animation. */
export function drawLayers(
  context: Context,
  pictures: Pictures,
  level: LoadedLevel,
  layers: readonly LevelLayer[],
  box: Box,
): void {
  for (const layer of layers.filter(({ visible }) => visible)) {
    context.globalAlpha = layer.opacity;
    if (layer.type === 'tiles') drawGrid(context, pictures, level, layer, box);
    else if (layer.type === 'image') drawImageLayer(context, pictures, layer, box);
    else {
      for (const placed of layer.tiles) {
        const tile = overlap(boxOfTile(placed), box) ? findTile(level.tilesets, placed.gid) : undefined;
        context.globalAlpha = layer.opacity * placed.opacity;
        if (tile) drawTile(context, pictures, tile, placed, layer.tint);
      }
    }
  }
  context.globalAlpha = 1;
}
