import { FoecraftError, show } from '../../core/math/index.ts';
import type { Kind } from '../../core/world/index.ts';
import { sampleWorld } from '../kinds/build.ts';
import { EXPORTED_MARK } from '../kinds/tiled-types.ts';
import type { LevelObject, Properties } from '../loaded-level.ts';
import { withoutClassDefaults } from '../tiled/classes.ts';
import { optionPathOf } from './objects.ts';

/** The built-in keys that levels have always had. A game may have used any other name for a property of its own. */
const FIRST_KEYS = [
  ...['name', 'size', 'heading', 'speed', 'health', 'team', 'count', 'loop', 'noise', 'blocks', 'open', 'detection'],
  ...['strikeRange', 'damage', 'sight', 'turnRate', 'goal', 'acceleration', 'priority', 'cooldown', 'homing', 'weave'],
  ...['swoop', 'bounds', 'memory', 'melee', 'weapon', 'pause', 'band', 'arrow', 'shooter', 'radius', 'range'],
];

/** Whether a property can only be meant for its kind, so that a wrong value is an error. */
function isSurelyOurs(name: string, kind: Kind, moduleKeys: readonly string[]): boolean {
  const [key, ...rest] = optionPathOf(name, kind, moduleKeys) ?? [];
  if (key === undefined || key === 'sight') return true;
  const declared = (kind.definition as { keys?: readonly string[] } | undefined)?.keys ?? kind.keys;
  return (
    rest.length === 0 && (FIRST_KEYS.includes(key) || (declared.includes(key) && !sampleWorld().kinds.includes(kind)))
  );
}

/**
 * Reads a level's object with those of its properties that fit, and warns of the others. These may be a class's
 * defaults, which Tiled makes 0 or "" until they are set, or the game's own properties with the name of a newer key.
 */
export function readFitting<Entry>(
  object: LevelObject,
  kind: Kind,
  moduleKeys: readonly string[],
  warnings: string[],
  read: (properties: Properties) => Entry,
): Entry {
  const own = withoutClassDefaults(object.properties);
  const all = object.properties[EXPORTED_MARK] ? own : object.properties;
  const attempt = (properties: Properties): Entry | FoecraftError => {
    try {
      return read(properties);
    } catch (error) {
      if (error instanceof FoecraftError) return error;
      throw error;
    }
  };
  const whole = attempt(all);
  if (!(whole instanceof FoecraftError)) return whole;
  const accepted = Object.fromEntries(Object.entries(own).filter(([name]) => isSurelyOurs(name, kind, moduleKeys)));
  read(accepted);
  const doubtful = Object.entries(all).filter(
    ([name, value]) => accepted[name] !== value && optionPathOf(name, kind, moduleKeys),
  );
  const keyOf = (name: string): string => optionPathOf(name, kind, moduleKeys)![0]!;
  for (const [name, value] of doubtful) {
    // The parts of one option may fit only together.
    const parts = Object.fromEntries(doubtful.filter(([other]) => keyOf(other) === keyOf(name)));
    const tried = attempt({ ...accepted, ...parts }) instanceof FoecraftError ? { [name]: value } : parts;
    const result = attempt({ ...accepted, ...tried });
    if (!(result instanceof FoecraftError)) {
      Object.assign(accepted, tried);
      continue;
    }
    const warning =
      Object.hasOwn(own, name) && !Object.hasOwn(accepted, name)
        ? `${object.place}: its property ${show(name)} doesn't fit the option of that name, and is left to the game: ${result.message}`
        : `The default ${show(name)} of the class ${show(object.className)} is ignored: ${result.message}`;
    if (!warnings.includes(warning)) warnings.push(warning);
  }
  return read(accepted);
}
