import { createWorld, type GuardOptions, levelFromRows, squadModule, tell } from '../../src/index.ts';

/** A seeded house of four by three rooms, with a door on every wall of a spanning tree and on a quarter of the rest. */
export function house(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 8) / 2 ** 24) * limit);
  };
  const tiles = Array.from({ length: 25 }, (_, y) =>
    Array.from({ length: 33 }, (_, x): string => (x % 8 === 0 || y % 8 === 0 ? '#' : '.')),
  );
  const walls = Array.from({ length: 12 }, (_, room) => [
    ...(room % 4 < 3 ? [[room, room + 1]] : []),
    ...(room < 8 ? [[room, room + 4]] : []),
  ]).flat() as [number, number][];
  let groups = Array.from({ length: 12 }, (_, room) => room);
  while (walls.length > 0) {
    const [a, b] = walls.splice(below(walls.length), 1)[0]!;
    if (groups[a] === groups[b] && below(4) > 0) continue;
    const [from, to] = [groups[a]!, groups[b]!];
    groups = groups.map((group) => (group === from ? to : group));
    const [x, y, along] = [8 * (b % 4), 8 * Math.floor(b / 4), 1 + below(6)];
    for (const i of [along, along + 1]) tiles[b === a + 1 ? y + i : y]![b === a + 1 ? x : x + i] = '.';
  }
  const rooms = Array.from({ length: 12 }, (_, room) => room);
  /** A place in a room that has not been given out yet. */
  const place = () => {
    const room = rooms.splice(below(rooms.length), 1)[0]!;
    return { x: 128 * (room % 4) + 24 + 16 * below(7), y: 128 * Math.floor(room / 4) + 24 + 16 * below(7) };
  };
  return {
    level: levelFromRows(
      tiles.map((row) => row.join('')),
      { tileSize: 16 },
    ),
    place,
  };
}

/** Three guards, each told of a player in a room that the player has left for another. All five rooms differ. */
export function hunt(
  seed: number,
  options: Partial<GuardOptions> & { squad?: string },
  kinds = ['guard', 'guard', 'guard'],
) {
  const { level, place } = house(seed);
  const world = createWorld({ level, seed, capacity: 32, modules: [squadModule] });
  const lastSeen = place();
  const player = world.spawn('player', place());
  const guards = kinds.map((kind) => world.spawn(kind as 'guard', { ...place(), ...options }));
  for (const guard of guards) tell(world, guard, { entity: player, ...lastSeen });
  return { world, player, guards, place };
}
