import { kindsOfScene, loadScene } from 'foecraft/formats';
import type { Handover } from '../../shared/handover.ts';
import { watchDefinitions } from '../../shared/kinds.ts';
import { fetchSession, importGame } from '../../shared/session.ts';
import { embedsDungeon, newMap } from '../document/dungeon.ts';
import { withSolidsPicture } from '../document/solids.ts';
import { Editor } from '../state/editor.ts';
import { MapReader } from '../state/map-reader.ts';
import { Drafts } from './drafts.ts';
import { LevelFile } from './level-file.ts';
import { fetchDungeon, openMap, selfContained } from './open-map.ts';
import { fetchStatus, type LevelStatus } from './server.ts';

/** The bundled map that the address names, if any. */
function bundledUrl(): string | undefined {
  const url = new URLSearchParams(location.search).get('level') ?? '';
  return /^\/scenes\/[\w-]+\.tmj$/.test(url) ? url : undefined;
}

async function sceneAround(status: LevelStatus | null): Promise<Handover['scene']> {
  if (!status?.scene) return undefined;
  const { seed, tickRate, gravity, levelOfDetail, kinds, entities } = await loadScene(status.scene, {
    checkImages: false,
  });
  return { seed, tickRate, gravity, levelOfDetail, kinds, entities };
}

/** Opens what the command line or the address names, with any unsaved work on it. */
export async function openEditor(): Promise<{ editor: Editor; file: LevelFile }> {
  const bundled = bundledUrl();
  const [session, status] = await Promise.all([fetchSession(), bundled ? null : fetchStatus()]);
  const [game, dungeon, scene] = await Promise.all([
    importGame(session),
    fetchDungeon(status?.tilesImage),
    sceneAround(status),
  ]);
  const kinds = kindsOfScene(scene ?? {}, game);
  const url = status?.url ?? bundled ?? '/level.tmj';
  const { level: _level, solidValues: _values, tileSize: _size, ...tiledOptions } = status?.options ?? {};
  const reader = new MapReader(url, tiledOptions, kinds);
  const opened = await openMap(status ?? { source: bundled, options: {} }, reader, dungeon);
  const map = opened && bundled ? selfContained(opened, dungeon) : (opened ?? newMap(32, 22, 16, dungeon));
  const editor = new Editor(
    { game, gameUrl: session.game, stamp: session.stamp, kinds, dungeon, scene },
    reader,
    await reader.read(map),
  );
  const name = status?.name ?? url.slice(url.lastIndexOf('/') + 1);
  const file = new LevelFile(editor, { name, status, drafts: new Drafts(status?.path ?? url) });
  await file.start();
  const refuse = (error: Error): void => editor.say(`${error.message} The last good kinds stay.`);
  watchDefinitions(session, (definitions) => editor.redefine(definitions), refuse);
  if (!opened && !file.dirty.value) editor.dialog.value = 'new';
  const { map: present } = editor.level.present.value;
  if (withSolidsPicture(present) !== present) {
    await editor.level.edit('Repair the solids’ tileset', ({ map }) => withSolidsPicture(map));
    editor.say('Save, and the level will load in Phaser: its tileset of solids had no picture.');
  }
  const image = status?.tilesImage;
  if (image && editor.level.present.value.map.tilesets?.some(embedsDungeon)) {
    await editor.level.edit('Link the tiles', ({ map }) => ({
      ...map,
      tilesets: map.tilesets!.map((set) => (embedsDungeon(set) ? { ...set, image } : set)),
    }));
    editor.say(`Save, and the level will use ${image}.`);
  }
  return { editor, file };
}
