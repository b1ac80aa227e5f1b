import { Transform } from '../core/bodies/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import { checkKeys, FoecraftError } from '../core/math/index.ts';
import { listAt, openFile, sealFile } from '../formats/save/envelope.ts';
import { Loader } from '../formats/save/loader.ts';
import {
  checkWorld,
  type LoadOptions,
  type LoadReport,
  loadBody,
  plainData,
  type SaveOptions,
  saveBody,
} from '../formats/save/save.ts';
import type { Placed } from './boxes.ts';
import type { Link } from './link.ts';
import type { SceneRunner } from './scene-runner.ts';
import { MAX_BITS } from './tiles.ts';
import type { TileEdit, Walls } from './walls.ts';

/** An ordinary save with one more key, `phaser`: the entities that have sprites, and the layers' edited tiles. */
export function saveScene<Sprite extends Placed>(run: SceneRunner<Sprite>, options: SaveOptions): string {
  const { world, walls, registry } = run;
  checkWorld('save', world);
  checkKeys('The options of save', options, ['data']);
  const data = plainData(options.data);
  walls?.refresh(world);
  run.readSprites();
  const phaser = { sprites: [...registry.present()].map(({ entity }) => entity), tiles: walls?.edits() ?? [] };
  return sealFile('save', { data, ...saveBody(world), phaser });
}

function readEdits(where: string, list: unknown, walls: Walls | undefined): TileEdit[] {
  return listAt(where, list).map((edit, i) => {
    const whole = Array.isArray(edit) && edit.length === 5 && edit.every(Number.isInteger);
    const inRange = whole && edit.every((n, at) => n >= (at === 3 ? -1 : 0)) && edit[4] <= MAX_BITS;
    if (inRange && walls?.fits(edit as TileEdit)) return edit as TileEdit;
    throw new FoecraftError(`${where}, item ${i + 1}, is no tile of these "walls". Start with the map that was saved.`);
  });
}

export function loadScene<Sprite extends Placed>(
  run: SceneRunner<Sprite>,
  save: string | Uint8Array,
  options: LoadOptions,
): LoadReport {
  const { world, walls, registry } = run;
  checkWorld('load', world);
  checkKeys('The options of load', options, ['file']);
  walls?.checkLayers();
  const { file = 'The save' } = options;
  const body = openFile('save', save, file);
  if (!body.phaser) {
    throw new FoecraftError(`${file} says nothing of sprites. Write it with the plugin's save(), not saveWorld().`);
  }
  const { sprites, tiles } = body.phaser as Record<string, unknown>;
  const loader = new Loader(world);
  const edits = (): TileEdit[] => readEdits(`${file}, "phaser.tiles"`, tiles, walls);
  /** The layers as they were, once they have been changed for a save that may yet be refused. */
  let undo: TileEdit[] | undefined;
  let pairs = new Map<Link<Sprite>, Entity>();
  // A refused save leaves the sprites where the world has them, so it must have them right.
  run.readSprites();
  const check = (): void => {
    edits();
    const entities = new Set(listAt(`${file}, "phaser.sprites"`, sprites));
    pairs = registry.match(world.query(Transform).filter((entity) => entities.has(entity)));
  };
  const editTiles = (): void => {
    undo ??= walls?.edits();
    walls?.restore(edits());
    walls?.refresh(world);
  };
  try {
    loadBody(world, body, file, loader, check, editTiles);
    run.eventQueue.discard();
    editTiles();
    undo = undefined;
    registry.rebind(pairs);
  } finally {
    if (undo) walls?.restore(undo);
    run.placeSprites();
  }
  return { resets: [...loader.resets], data: body.data };
}
