import type { Level, Point } from 'foecraft';
import type { LevelObject } from 'foecraft/formats';

/** The free cells that can be walked to from `first`. It marks them in `seen`. */
function regionOf(level: Level, first: number, seen: Uint8Array): number[] {
  const cells = [first];
  seen[first] = 1;
  for (const cell of cells) {
    for (let side = 0; side < 4; side++) {
      const column = (cell % level.width) + (side === 0 ? 1 : side === 1 ? -1 : 0);
      const row = Math.floor(cell / level.width) + (side === 2 ? 1 : side === 3 ? -1 : 0);
      if (level.isSolid(column, row) || seen[row * level.width + column]) continue;
      seen[row * level.width + column] = 1;
      cells.push(row * level.width + column);
    }
  }
  return cells;
}

/** Words that say nothing of whose start an object is. */
const FILLER = /^((spawn|start(ing)?)(point)?|point|pos(ition)?|location|marker|spot|here|level|default|initial)$/;
const PLAYER = /^(player|hero|p)$/;
const FOE = /^(enem(y|ies)|foes?|monsters?|mobs?|boss|npcs?|guards?)$/;

/** The words of a name such as `EnemySpawn2` or `player_start`, in lower case. */
const wordsOf = (name: string): string[] =>
  (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());

/** How surely an object marks the player's start: 2 if it says so, 1 for a start of nobody in particular, or else 0. */
function startRank({ name, className }: LevelObject): number {
  const labels = [name, className].map(wordsOf);
  const words = labels.flat();
  const saysStart = (label: string[]): boolean => label.some((word) => /^(player)?(spawn|start)/.test(word));
  if (words.some((word) => FOE.test(word))) return 0;
  if (saysStart(words) && words.some((word) => PLAYER.test(word) || /^player(spawn|start)/.test(word))) return 2;
  const isPlain = (label: string[]): boolean => label.every((word) => FILLER.test(word));
  return labels.some((label) => saysStart(label) && isPlain(label)) ? 1 : 0;
}

/**
 * Where to put a player in a level that has none: on the tile of an object that is called the player's start, or
 * else just a spawn or a start, or else as near the middle as the largest open area gets. Undefined if every tile is solid.
 */
export function startIn(level: Level, objects: readonly LevelObject[] = []): Point | undefined {
  const { width, height } = level;
  const starts = [2, 1].flatMap((rank) => objects.filter((object) => startRank(object) === rank));
  for (const { x, y } of starts) {
    const { column, row } = level.cellAt({ x, y });
    if (!level.isSolid(column, row)) return level.cellCenter(column, row);
  }
  const seen = new Uint8Array(width * height);
  let largest: number[] = [];
  for (let cell = 0; cell < seen.length; cell++) {
    if (seen[cell] || level.isSolid(cell % width, Math.floor(cell / width))) continue;
    const region = regionOf(level, cell, seen);
    if (region.length > largest.length) largest = region;
  }
  if (largest.length === 0) return undefined;
  const offCentre = (cell: number): number =>
    Math.abs((cell % width) - width / 2) + Math.abs(Math.floor(cell / width) - height / 2);
  const best = largest.reduce((one, other) => (offCentre(other) < offCentre(one) ? other : one));
  return level.cellCenter(best % width, Math.floor(best / width));
}
