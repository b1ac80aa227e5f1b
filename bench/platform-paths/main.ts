import {
  createPlatformPathfinder,
  createRandom,
  createWorld,
  levelFromRows,
  type Point,
  platformModule,
  setTarget,
  type World,
} from 'foecraft';
import { leaper } from 'foecraft/bestiary';
import { allocatedBytes, race } from '../measure.ts';
import { printNote, printTarget, printTimings } from '../report.ts';
import { freeSpot, roomRows } from '../rooms.ts';
import { GRAVITY, HEIGHT, platformLevel, platformRows, standingPlaces, TILE, WIDTH } from './level.ts';

const CHASERS = 2000;
const PLAYERS = 4;
const BODY = { gravity: GRAVITY, speed: 85, legs: { jumpHeight: 52 } };

const rows = platformRows();
const level = platformLevel(rows);
const places = standingPlaces(rows);
const random = createRandom(3);
const anyPlace = (): Point => places[Math.floor(random() * places.length)]!;

const edited = createWorld({ level });
const [finder, mended] = [createPlatformPathfinder(level, BODY), createPlatformPathfinder(edited.level, BODY)];
const trips = Array.from({ length: 500 }, () => [anyPlace(), anyPlace()] as const);
let [trip, edit] = [0, 0];
await mended.warmUp();

// Without `onProgress`, a warm-up has done its work by the time that it returns.
const { graph } = race(
  { graph: () => void createPlatformPathfinder(level, BODY).warmUp() },
  { rounds: 10, calls: 1, warmUp: 3 },
);
const { path } = race({ path: () => void finder.find(...trips[trip++ % trips.length]!) }, { calls: 100, warmUp: 1000 });
const { mend } = race({
  // A block is put on a floor and taken away again, and each time the whole graph is brought up to date.
  mend() {
    const { column, row } = level.cellAt(trips[(edit >> 1) % trips.length]![0]);
    edited.setTile(column, row, edit++ % 2 === 0);
    void mended.warmUp();
  },
});
printTimings(`platform paths: ${WIDTH}×${HEIGHT} tiles`, { 'the whole graph': graph, 'a path': path, 'an edit': mend });
const found = trips.filter(([from, to]) => finder.canReach(from, to)).length;
printNote(
  `${finder.surfaces().length} surfaces, ${finder.links().length} links; ${found} of ${trips.length} goals anywhere on the level can be reached`,
);
printTarget('ms for the graph', graph.median, { atMost: 50 });
printTarget('ms for a path', path.median, { atMost: 0.1 });
printTarget('ms to mend an edit', mend.median, { atMost: 2 });

/** Sets every chaser on one of the players, who walk between far places, for the whole run. */
function populate(world: World, kind: string, place: () => Point, player: object): () => void {
  const players = Array.from({ length: PLAYERS }, () => {
    const route = Array.from({ length: 8 }, place).map(({ x, y }) => [x, y] as const);
    return world.spawn('player', { ...place(), route, loop: true, health: 1e9, weight: Infinity, ...player });
  });
  for (let i = 0; i < CHASERS; i++)
    setTarget(world, world.spawn(kind, { ...place() }), players[i % PLAYERS]!, { seconds: 600 });
  for (let i = 0; i < 300; i++) world.step();
  return () => world.step();
}

const rooms = roomRows(Math.sqrt(WIDTH * HEIGHT));
const side = createWorld({ level, gravity: GRAVITY, modules: [platformModule], enemies: [leaper] });
const above = createWorld({ level: levelFromRows(rooms, { tileSize: TILE }) });
const leapers = populate(side, 'leaper', anyPlace, { speed: BODY.speed, legs: BODY.legs });
const guards = populate(above, 'guard', () => freeSpot(rooms, random), {});
const ticks = race({ leapers, 'guards, from above': guards }, { calls: 20 });
printTimings(`${CHASERS} chasers after ${PLAYERS} players on as many tiles, whole ticks`, ticks);
const count = (world: World, state: string): number =>
  world.query().filter((entity) => world.statusOf(entity).state === state).length;
printNote(
  `${count(side, 'fight')} leapers and ${count(above, 'chase')} guards have their target in sight; the rest follow it unseen`,
);
printTarget("leapers' share of the guards' time", ticks.leapers.median / ticks['guards, from above'].median, {
  atMost: 1.5,
});
printTarget(`bytes allocated a tick by ${CHASERS} leapers`, allocatedBytes(leapers), { atMost: 16_384 });
