import type Phaser from 'phaser';
import { checkInteger, checkKeys } from '../core/math/index.ts';
import { Blocks, checkCost, type PlatformOptions, type TileOptions } from '../core/space/index.ts';
import type { StartOptions } from './options.ts';
import { platformOf } from './side-view.ts';

type Tile = Phaser.Tilemaps.Tile;

const FLAGS = [
  ['blocksMovement', Blocks.Movement],
  ['blocksSight', Blocks.Sight],
  ['blocksShots', Blocks.Shots],
  ['blocksSound', Blocks.Sound],
] as const;

const SIDES = ['collideLeft', 'collideRight', 'collideUp', 'collideDown', 'flipX', 'flipY'] as const;
const QUARTER = Math.PI / 2;

/** The greatest that `bitsOf` returns. */
export const MAX_BITS = 255;

export function tileAt({ layer }: Phaser.Tilemaps.TilemapLayer, column: number, row: number): Tile | null | undefined {
  return layer.data[row]?.[column];
}

function defaultTerrain(tile: Tile): TileOptions {
  // `tile.properties` would be those of the tile that stood here before `putTileAt`.
  const properties = (tile.tileset?.getTileProperties(tile.index) ?? {}) as Record<string, unknown>;
  const named = (value: boolean): number =>
    FLAGS.reduce((all, [name, flag]) => (String(properties[name]) === String(value) ? all | flag : all), 0);
  const solid = tile.collides && (named(true) === 0 || String(properties.solid) === 'true');
  const blocks = ((solid ? Blocks.Everything : named(true)) & ~named(false)) | (tile.collides ? Blocks.Movement : 0);
  return { blocks, cost: properties.cost === undefined ? undefined : Number(properties.cost) };
}

/** What a tile stops, what it costs if it says, and with `sideView` what it is to bodies with legs. */
export function terrainOf(
  tile: Tile,
  readTile: StartOptions['readTile'],
  sideView: boolean,
): TileOptions & { platform?: PlatformOptions } {
  const given = readTile?.(tile) ?? {};
  if (typeof given === 'boolean') return { blocks: given ? Blocks.Everything : Blocks.Nothing };
  const place = `tile (${tile.x}, ${tile.y}) of the layer "${tile.layer.name}"`;
  checkKeys(`What "readTile" returns for ${place}`, given, ['blocks', 'cost', 'oneWay', 'ladder', 'hazard', 'slope']);
  const usual = defaultTerrain(tile);
  const { blocks: stated, cost = usual.cost, ...marked } = given;
  const platform = sideView ? { ...(stated === undefined && platformOf(tile)), ...marked } : {};
  const open = platform.oneWay || platform.ladder || platform.slope;
  const blocks = stated ?? (open ? Blocks.Nothing : usual.blocks);
  return {
    platform: open || platform.hazard ? platform : undefined,
    blocks: checkInteger(`The blocks of ${place}`, blocks, 0, Blocks.Everything),
    cost: cost === undefined ? undefined : checkCost(`The cost of ${place}`, cost),
  };
}

/** A tile's colliding sides, flips and quarter turns. Saves hold it. */
export function bitsOf(tile: Tile | null | undefined): number {
  if (!tile || tile.index < 0) return 0;
  return SIDES.reduce(
    (bits, side, i) => (tile[side] ? bits | (1 << i) : bits),
    (Math.round(tile.rotation / QUARTER) & 3) << 6,
  );
}

export function setBits(tile: Tile, bits: number): void {
  for (const [i, side] of SIDES.entries()) tile[side] = (bits & (1 << i)) !== 0;
  tile.rotation = (bits >> 6) * QUARTER;
}
