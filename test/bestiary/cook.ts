import * as foecraft from 'foecraft';
import * as bestiary from 'foecraft/bestiary';

export const ROOM = Array.from({ length: 8 }, (_, y) => (y % 7 ? `#${'.'.repeat(14)}#` : '#'.repeat(16)));

/** Runs a recipe's code, and gives its world a room and these options. */
export function cook(code: string, more: foecraft.WorldOptions = {}): foecraft.World {
  const createWorld = (options: foecraft.WorldOptions): foecraft.World =>
    foecraft.createWorld({ level: foecraft.levelFromRows(ROOM), ...options, ...more });
  const scope = { ...foecraft, ...bestiary, createWorld };
  return new Function(...Object.keys(scope), code)(...Object.values(scope));
}
