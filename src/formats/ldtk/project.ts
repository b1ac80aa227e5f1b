import { show, suggest } from '../../core/math/index.ts';
import { Fields } from '../fields.ts';
import type { Reading } from '../reading.ts';
import { foldName } from '../solid-names.ts';
import { parseJson } from '../text.ts';

/** A layer of a level, with its definition. */
export interface LdtkLayer {
  readonly fields: Fields;
  readonly definition: Fields;
  readonly name: string;
  /** A cell's side, and the layer's offset, in world units. */
  readonly size: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

export const isIntGrid = ({ fields }: LdtkLayer): boolean => fields.text('__type') === 'IntGrid';

/** The project's definitions of one sort, by uid. */
export function definitions(project: Fields, key: string, noun: string): Map<number, Fields> {
  const list = new Fields(project.child('defs').values, project.place).children(key, noun, 'identifier');
  return new Map(list.map((definition) => [definition.integer('uid'), definition]));
}

/** Finds the level that the options ask for, in whichever world and file it is. */
export async function chooseLevel(
  project: Fields,
  reading: Reading,
): Promise<{ level: Fields; levelName: string; levelNames: string[] }> {
  const worlds = project.children('worlds', 'world', 'identifier');
  const entries = [project, ...worlds].flatMap((world) =>
    world.children('levels', 'level', 'identifier').map((level) => {
      const own = level.text('identifier', '');
      const full = `${world.text('identifier', 'World')}/${own}`;
      return { level, name: worlds.length > 1 ? full : own, aliases: [own, full, level.text('iid', own)] };
    }),
  );
  const levelNames = entries.map(({ name }) => name);
  const wanted = reading.options.level;
  if (entries.length === 0) project.fail('the project has no levels. Add one in LDtk.');
  const exact = entries.filter(({ aliases }) => wanted !== undefined && aliases.includes(wanted));
  const loose = entries.filter(({ aliases }) => aliases.map(foldName).includes(foldName(wanted ?? '')));
  const matches = wanted === undefined ? entries.slice(0, 1) : exact.length > 0 ? exact : loose;
  if (matches.length === 0) project.fail(`it has no level ${show(wanted)}. ${suggest(wanted!, levelNames)}`);
  if (matches.length > 1) {
    project.fail(`several levels are called ${show(wanted)}. Add the world, as in ${show(matches[0]!.name)}.`);
  }
  const { level, name: levelName } = matches[0]!;
  if (level.has('layerInstances')) return { level, levelName, levelNames };
  const url = reading.resolve(reading.url, level.text('externalRelPath'));
  const separate = new Fields(parseJson(await reading.text(url, level.place), url), url);
  if (!separate.has('layerInstances')) separate.expected('layerInstances', 'a list');
  return { level: separate, levelName, levelNames };
}

/** A level's layers from back to front, which is the reverse of the file. */
export function readLayers(project: Fields, level: Fields): LdtkLayer[] {
  const known = definitions(project, 'layers', 'layer');
  return level
    .children('layerInstances', 'layer', '__identifier')
    .map((fields) => ({
      fields,
      definition:
        known.get(fields.integer('layerDefUid')) ??
        fields.expected('layerDefUid', "the uid of one of the project's layers"),
      name: fields.text('__identifier'),
      size: fields.integer('__gridSize', undefined, 1),
      offsetX: fields.number('__pxTotalOffsetX', fields.number('pxOffsetX', 0)),
      offsetY: fields.number('__pxTotalOffsetY', fields.number('pxOffsetY', 0)),
    }))
    .reverse();
}
