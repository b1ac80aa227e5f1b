import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { FoecraftError } from '../../core/math/index.ts';
import { isRecord } from '../../formats/fields.ts';
import { fetchText } from '../../formats/files.ts';
import { type LoadLevelOptions, loadScene, type Scene } from '../../formats/index.ts';
import { parseJsonc } from '../../formats/jsonc.ts';
import { fileFetch, findFile } from '../../node/files.ts';
import { isKindsFile } from '../bundle-game.ts';
import { listGameModules } from './game-modules.ts';
import { besideAsTmj, LevelFile, type SaveResult, stampOf } from './level-file.ts';
import { fileUrl, type ListedFiles, listFiles } from './listed-files.ts';
import type { KindFiles } from './tuning-file.ts';
import { saveTuning } from './tuning-file.ts';

type LevelOptions = Omit<LoadLevelOptions, 'fetch'>;

export interface ProjectOptions {
  mode: 'play' | 'edit';
  /** The path of a scene or level. To edit, it need not exist yet. Default: only the bundled scenes. */
  file?: string;
  levelOptions?: LevelOptions;
  /** The path of the module with the game's own definitions. */
  game?: string;
  /** The name of a copy of the bundled tileset's picture beside the level, for the editor to link to. */
  tilesImage?: string;
}

/** A file to load, and how. */
interface Source {
  path: string;
  options: LevelOptions;
}

function checkNewLevel(path: string): void {
  if (!/\.(?:tmj|json)$/i.test(path)) {
    throw new FoecraftError(`There is no file ${path}. Check the path, or end it in .tmj to start a new level.`);
  }
  if (!existsSync(dirname(path))) throw new FoecraftError(`There is no folder ${dirname(path)}. Make it first.`);
}

/** The options that a scene gives for its level file. */
async function ownOptionsOf(scenePath: string): Promise<LevelOptions> {
  const { level } = parseJsonc(await fetchText(scenePath, fileFetch), scenePath) as { level?: unknown };
  return isRecord(level) ? Object.fromEntries(Object.entries(level).filter(([key]) => key !== 'file')) : {};
}

function describeOriginal({ path, options }: Source, converted: string): object {
  const modified = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return { name: basename(path), url: fileUrl(path), options, newer: modified(path) > modified(converted) };
}

/** What the server was given: which of the user's files it may hand out, and which it may write. */
export class Project {
  files: ListedFiles = new Map();
  gameModules: ListedFiles = new Map();
  warnings: readonly string[] = [];
  readonly #options: ProjectOptions;
  /** The file that the command named. */
  #named: Source | undefined;
  /** The level in it: the same, unless it is a scene with a level file. */
  #level: Source | undefined;
  /** The Tiled JSON map that a level in another format is saved as, once that file exists. */
  #converted: Source | undefined;
  /** Whether that map was there before the server started. */
  #resumed = false;
  #target: LevelFile | undefined;
  #stamp = '';
  /** The named file if it is a scene, and the file of kinds that it names. */
  #sceneFiles: KindFiles = {};
  #savedTuning: Promise<unknown> = Promise.resolve();

  private constructor(options: ProjectOptions) {
    this.#options = options;
  }

  static async open(options: ProjectOptions): Promise<Project> {
    const project = new Project(options);
    if (options.game !== undefined) project.gameModules = await listGameModules(options.game);
    if (options.file !== undefined)
      await project.#open({ path: findFile(options.file), options: options.levelOptions ?? {} });
    return project;
  }

  /** The answer to /api/session, which apps/shared/session.ts describes. */
  async session(): Promise<object> {
    await this.#refresh();
    const { mode, game } = this.#options;
    if (game !== undefined) this.gameModules = await listGameModules(game);
    const stamp = await this.kindsStamp();
    // "play" is asked for the original, whatever was converted from it in the past.
    const followsEdits = this.#named === this.#level && (mode === 'edit' || !this.#resumed);
    const source = (followsEdits && this.#converted) || this.#named;
    const played = source && existsSync(source.path) ? source : undefined;
    return {
      mode,
      file: played && fileUrl(played.path),
      name: played && basename(played.path),
      levelOptions: played?.options ?? {},
      game: game && fileUrl(game),
      scene: this.#sceneFiles.scene && fileUrl(this.#sceneFiles.scene),
      stamp,
      savesTuning: this.#sceneFiles.scene !== undefined || isKindsFile(game ?? ''),
    };
  }

  /** The answer to /api/kinds: it changes whenever a file that defines kinds does. */
  kindsStamp(): Promise<string> {
    const { scene, linked } = this.#sceneFiles;
    return stampOf([scene ?? [], linked ?? [], ...this.gameModules.values()].flat());
  }

  saveTuning(tuned: unknown): Promise<string> {
    const { game } = this.#options;
    const saved = this.#savedTuning.then(async () => {
      await this.#refresh();
      return saveTuning({ ...this.#sceneFiles, game: isKindsFile(game ?? '') ? game : undefined }, tuned);
    });
    this.#savedTuning = saved.catch(() => {});
    return saved;
  }

  /** The answer to /api/level, which apps/editor/files/server.ts describes. */
  async levelStatus(): Promise<object | null> {
    const [target, level, named] = [this.#target, this.#level, this.#named];
    if (!target || !level || !named) return null;
    const version = await target.version();
    await this.#refresh();
    const edited = this.#converted ?? level;
    const { tilesImage } = this.#options;
    return {
      path: target.path,
      name: basename(target.path),
      url: fileUrl(target.path),
      version,
      stamp: `${this.#stamp} ${version}`,
      source: existsSync(edited.path) ? fileUrl(edited.path) : undefined,
      scene: named === level ? undefined : fileUrl(named.path),
      options: edited.options,
      original: this.#resumed ? describeOriginal(level, target.path) : undefined,
      tilesImage,
    };
  }

  async save(bytes: Uint8Array, expected: string): Promise<SaveResult> {
    if (!this.#target) throw new FoecraftError('No level was named, so none is written. Run "foecraft edit FILE".');
    const result = await this.#target.save(bytes, expected);
    if (await this.#findConverted()) this.#stamp = '';
    return result;
  }

  async #open(source: Source): Promise<void> {
    this.#named = this.#level = source;
    if (this.#options.mode === 'edit' && !existsSync(source.path)) {
      checkNewLevel(source.path);
      this.#target = new LevelFile(source.path);
      return;
    }
    const { loadedLevel: level } = await this.#list(source, this.files);
    if (level && level.url !== source.path) {
      this.#level = { path: level.url, options: { ...(await ownOptionsOf(source.path)), ...source.options } };
    }
    const { path } = this.#level;
    const inPlace = level?.format === 'tiled' && /^\s*\{/.test(await fetchText(path, fileFetch));
    const levelName = (level?.levelNames?.length ?? 0) > 1 ? level?.levelName : undefined;
    this.#target = new LevelFile(inPlace ? path : besideAsTmj(path, levelName));
    this.warnings = level?.warnings ?? [];
    this.#resumed = await this.#findConverted();
    if (!this.#options.tilesImage && !this.#resumed) this.#stamp = await stampOf(this.files.values());
  }

  /** Switches to the converted map if it has appeared, and says whether it did. A damaged map counts, so that it is mended. */
  async #findConverted(): Promise<boolean> {
    const [path, level] = [this.#target?.path, this.#level];
    if (!path || !level || this.#converted || resolve(level.path) === path) return false;
    if (!(await readFile(path, 'latin1').catch(() => '')).includes('"layers"')) return false;
    const { level: _level, solidValues: _values, tileSize: _size, ...options } = level.options;
    this.#converted = { path, options };
    return true;
  }

  async #list({ path, options }: Source, into: ListedFiles): Promise<Scene> {
    const { loaded, files } = await listFiles(path, (file, fetch) => loadScene(file, { ...options, fetch }));
    for (const [url, file] of files) into.set(url, file);
    if (path === this.#named?.path && loaded.loadedLevel?.url !== path) {
      this.#sceneFiles = { scene: path, linked: loaded.kinds?.file === path ? undefined : loaded.kinds?.file };
    }
    return loaded;
  }

  /** Lists the files again if any has changed, as a level may have gained or dropped a tileset. */
  async #refresh(): Promise<void> {
    if (!(await this.#findConverted()) && (await stampOf(this.files.values())) === this.#stamp) return;
    let files: ListedFiles = new Map();
    for (const source of new Set([this.#named, this.#level, this.#converted])) {
      if (!source) continue;
      files.set(decodeURIComponent(fileUrl(source.path)), source.path);
      // The page loads the same file, and shows what is wrong with it.
      await this.#list(source, files).catch(() => {
        files = new Map([...this.files, ...files]);
      });
    }
    const { tilesImage } = this.#options;
    const tiles = this.#target && tilesImage && join(dirname(this.#target.path), tilesImage);
    if (tiles) files.set(decodeURIComponent(fileUrl(tiles)), tiles);
    this.files = files;
    this.#stamp = await stampOf(files.values());
  }
}
