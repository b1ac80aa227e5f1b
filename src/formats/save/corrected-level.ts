import { Collider, Obstacle, SelfMoved, Transform, Velocity } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { checkInteger, checkNumber, FoecraftError, show } from '../../core/math/index.ts';
import { Blocks, type Level, Sweep } from '../../core/space/index.ts';
import type { World } from '../../core/world/index.ts';
import { damaged } from './envelope.ts';
import { nearestFreePlace } from './free-place.ts';
import type { State } from './read-state.ts';

const TILE_EDITS = 'Tile edits';

/** The state without its tile edits, which `fitToCorrectedLevel` makes again: the two grids may differ. */
export function withoutTileEdits(state: State): State {
  return { ...state, tables: new Map([...state.tables].filter(([name]) => name !== TILE_EDITS)) };
}

/** The first and last tile along an axis whose centre lies in a span, or the tile under its middle if none does. */
function tilesUnder(start: number, size: number, tileSize: number): [first: number, last: number] {
  const [first, last] = [Math.ceil(start / tileSize - 0.5), Math.ceil((start + size) / tileSize - 0.5) - 1];
  const middle = Math.floor((start + size / 2) / tileSize);
  return first <= last ? [first, last] : [middle, middle];
}

/** Repeats each saved edit at the same place in the world. What an edit left alone follows the corrected level. */
function repeatTileEdits(world: World, earlier: Level, state: State): void {
  const { level } = world;
  const { rows = 0, fields } = state.tables.get(TILE_EDITS) ?? {};
  for (let i = 0; i < rows; i++) {
    const saved = (name: string): unknown => fields?.get(name)?.values[fields.get(name)!.same ? 0 : i];
    try {
      const column = checkInteger('the column', saved('column'), 0, earlier.width - 1);
      const row = checkInteger('the row', saved('row'), 0, earlier.height - 1);
      const blocks = checkInteger('"blocks"', saved('blocks'), 0, Blocks.Everything);
      const cost = Math.fround(checkNumber('the cost', saved('cost'), Math.fround(0.01), 1000));
      const change = {
        blocks: blocks === earlier.blocksAt(column, row) ? undefined : blocks,
        cost: cost === earlier.costAt(column, row) ? undefined : Math.max(0.01, cost),
      };
      const x = earlier.originX + column * earlier.tileWidth - level.originX;
      const y = earlier.originY + row * earlier.tileHeight - level.originY;
      const [left, right] = tilesUnder(x, earlier.tileWidth, level.tileWidth);
      const [top, bottom] = tilesUnder(y, earlier.tileHeight, level.tileHeight);
      for (let down = top; down <= bottom; down++) {
        for (let across = left; across <= right; across++) {
          if (level.contains(across, down)) world.setTile(across, down, change);
        }
      }
    } catch (error) {
      const place = `${state.place}, table "${TILE_EDITS}", row ${i}`;
      throw error instanceof FoecraftError ? damaged(place, error.message.slice(0, -1)) : error;
    }
  }
}

const placeOf = ({ x, y }: { x: number; y: number }): string => `(${+x.toFixed(1)}, ${+y.toFixed(1)})`;

function boxOf(world: World, entity: Entity): { x: number; y: number; halfWidth: number; halfHeight: number } {
  const { x, y } = world.get(entity, Transform);
  const { width, height } = world.get(entity, Collider);
  return { x, y, halfWidth: width / 2, halfHeight: height / 2 };
}

/** Runs a host's edits, and returns the bodies that were clear of everything before them. */
function clearBefore(world: World, editTiles: () => void): Set<Entity> {
  const level = world.level;
  level.sync();
  const probe = new Sweep(level);
  const clear = world.query(Transform, Collider).filter((body) => !Object.assign(probe, boxOf(world, body)).overlaps());
  editTiles();
  return new Set(clear);
}

/** Doors and projectiles stay where they are, and so does a fixed thing that the level's author put in a wall. */
function moveOutOfWalls(world: World, earlier: Level, resets: Set<string>, wereClear?: ReadonlySet<Entity>): void {
  const { level } = world.sim;
  level.sync();
  const [probe, tilesNow, tilesBefore] = [new Sweep(level), new Sweep(level.frozen()), new Sweep(earlier)];
  const tooLarge = new Set<string>();
  for (const entity of world.query(Transform, Collider)) {
    if (world.hasComponent(entity, Obstacle) || world.hasComponent(entity, SelfMoved)) continue;
    const box = boxOf(world, entity);
    for (const sweep of [probe, tilesNow, tilesBefore]) Object.assign(sweep, box);
    if (!probe.overlaps() || !(tilesNow.overlaps() || wereClear?.has(entity))) continue;
    if (!world.hasComponent(entity, Velocity) && tilesBefore.overlaps()) continue;
    const size = `${2 * box.halfWidth}×${2 * box.halfHeight}`;
    const place = tooLarge.has(size) ? undefined : nearestFreePlace(probe, tilesBefore, { x: box.x, y: box.y });
    if (place) world.set(entity, Transform, place);
    else tooLarge.add(size);
    const outcome = place ? `so it was moved to ${placeOf(place)}` : `and the level has no room for a ${size} body`;
    const name = world.nameOf(entity);
    resets.add(`${name ? show(name) : `Entity ${entity}`} was in a wall at ${placeOf(box)}, ${outcome}.`);
  }
}

/** A walker checks its path again when its `stamp` differs from the level's. */
function recheckPaths({ sim: { ecs, level } }: World): void {
  const walkers = ecs.stores.find(({ table }) => table.name === 'Walker')?.table;
  for (let row = 0; walkers && row < walkers.count; row++) walkers.write(row, { stamp: ~level.stamp });
}

/**
 * Adapts a world that has just been loaded from a save made on an `earlier` reading of its level's map. A host that
 * keeps the map makes its own edits in `editTiles`, before bodies are moved out of walls.
 */
export function fitToCorrectedLevel(
  world: World,
  earlier: Level,
  state: State,
  resets: Set<string>,
  editTiles?: () => void,
): void {
  resets.add("The save was made on an earlier release's reading of this level, whose walls have been corrected since.");
  repeatTileEdits(world, earlier, state);
  moveOutOfWalls(world, earlier, resets, editTiles && clearBefore(world, editTiles));
  recheckPaths(world);
}
