// A tank that hunts by smell alone: two third-party modules under the stock `chase` and `search`.
import {
  chase,
  createCoreWorld,
  defineEnemy,
  levelFromRows,
  lostTarget,
  patrol,
  remembersTarget,
  search,
  stateMachine,
  type World,
} from 'foecraft';
import { Nose, Scent, smellModule } from './smell.ts';
import { Tracks, tankModule } from './tank.ts';

export const sniffer = defineEnemy('sniffer', {
  requires: [smellModule, tankModule],
  sight: { range: 0 },
  turnRate: 270,
  components: ({ speed }) => [Nose(), Tracks({ speed })],
  brain: stateMachine({
    patrol: { run: patrol(), to: { chase: remembersTarget } },
    chase: { run: chase(), to: { search: lostTarget(2) }, done: 'patrol' },
    search: { run: search(), done: 'patrol' },
  }),
});

export const enemies = [sniffer];

export const level = levelFromRows([
  '################',
  '#..............#',
  '#..............#',
  '#...########...#',
  '#..........#...#',
  '#..........#...#',
  '################',
]);

/** A thief passes the sniffer, and walks off round the wall. */
export function createHunt(): World {
  const world = createCoreWorld({ level, enemies });
  const route = [
    [40, 32],
    [216, 32],
    [216, 88],
  ] as const;
  world.addComponent(world.spawn('player', { name: 'thief', x: 40, y: 88, speed: 90, route }), Scent());
  world.spawn(sniffer, { name: 'sniffer', x: 72, y: 88, speed: 45 });
  return world;
}
