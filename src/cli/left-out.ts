import { show } from '../core/math/index.ts';
import type { Kind } from '../core/world/index.ts';
import type { Scene } from '../formats/index.ts';
import { kindOfObject } from '../formats/scene/kind-names.ts';
import { isSolidName } from '../formats/solid-names.ts';

const MOST_CLASSES = 8;

/**
 * Names the classes of a level's objects that became no entity, or gives ''. They may be the game's own gems,
 * or enemies whose `--game` was forgotten, and then every result is that of a level without them.
 */
export function describeLeftOut({ loadedLevel }: Scene, kinds: readonly Kind[]): string {
  const objects = (loadedLevel?.objects ?? []).filter(
    (object) => object.className && !isSolidName(object.className) && !kindOfObject(object, kinds),
  );
  const classes = [...new Set(objects.map(({ className }) => className))];
  if (classes.length === 0) return '';
  const listed = classes.slice(0, MOST_CLASSES).map((name) => show(name));
  const rest = classes.length > MOST_CLASSES ? ` and ${classes.length - MOST_CLASSES} more` : '';
  return `Objects of class ${listed.join(', ')}${rest} are left out. For kinds of your own, give --game.`;
}
