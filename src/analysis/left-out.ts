import { show } from '../core/math/index.ts';
import type { Kind } from '../core/world/index.ts';
import type { LevelObject, Scene } from '../formats/index.ts';
import { kindOfObject } from '../formats/scene/kind-names.ts';
import { foldName, isSolidName } from '../formats/solid-names.ts';
import type { Problem } from './problems.ts';

const SIGHT_PROPERTY = /^(?:sight|(?:sight[\s._-]?)?(?:range|fov))$/i;

const hasSight = ({ properties }: LevelObject): boolean =>
  Object.keys(properties).some((name) => SIGHT_PROPERTY.test(name));

/**
 * The level's objects that became no entity but may be enemies, by class. Without the game's own kinds that is any
 * object with a class; with them, or with no class, only one that has a property of sight.
 */
export function leftOutOf(
  { loadedLevel }: Scene,
  kinds: readonly Kind[],
  hasGame: boolean,
): Map<string, LevelObject[]> {
  const [, listed = ''] =
    Object.entries(loadedLevel?.properties ?? {}).find(([name]) => foldName(name) === 'ignoreclasses') ?? [];
  const ignored = new Set(String(listed).split(',').map(foldName));
  const byClass = new Map<string, LevelObject[]>();
  for (const object of loadedLevel?.objects ?? []) {
    const name = object.className || object.name;
    const suspect = hasSight(object) || (!hasGame && object.className !== '' && !isSolidName(name));
    if (!suspect || name === '' || ignored.has(foldName(name)) || kindOfObject(object, kinds)) continue;
    if (!byClass.has(name)) byClass.set(name, []);
    byClass.get(name)!.push(object);
  }
  return byClass;
}

/** One warning for each class, at its first object. */
export function leftOutProblems(leftOut: ReadonlyMap<string, readonly LevelObject[]>): Problem[] {
  return [...leftOut].map(([className, objects]) => {
    const { x, y, id, name, place } = objects[0]!;
    const subject = objects.length === 1 ? 'The object' : `The ${objects.length} objects`;
    const message =
      `${subject} of class ${show(className)} ${objects.length === 1 ? 'is' : 'are'} left out of every check, as no ` +
      'kind has that name. For an enemy of your own, give --game (in code, "enemies"). Otherwise list the class in ' +
      'the map\'s property "ignoreClasses".';
    return { type: 'unknown-kind', severity: 'warning', message, x, y, entity: name || className, place, objectId: id };
  });
}
