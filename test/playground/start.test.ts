import { levelFromRows } from 'foecraft';
import { expect, test } from 'vitest';
import { startIn } from '../../apps/playground/viewer/start.ts';

const level = levelFromRows(['.........', '.........', '.........'], { tileSize: 16 });

/** Which of some objects, each written `name/class`, the player starts at, or -1 for none. */
function chosen(labels) {
  const objects = labels.map((label, i) => {
    const [name, className = ''] = label.split('/');
    return { name, className, x: 8 + 16 * i, y: 8 };
  });
  const { x, y } = startIn(level, objects);
  return y === 8 ? (x - 8) / 16 : -1;
}

test.each([
  [['/EnemySpawn', '/PlayerStart'], 1],
  [['Spawn Point', 'player-start'], 1],
  [['Spawn/enemy', 'BatSpawn', 'item_spawn', 'Starting Point'], 3],
  [['/SpawnPoint::Enemy', '/SpawnPoint::Player'], 1],
  [['start', 'P1_SPAWN'], 1],
  [['monster spawn', 'playerspawn'], 1],
  [['west gate/spawnpoint'], 0],
  [['Enemy spawn', 'Startup Town Sign', 'CoinSpawner', 'restart'], -1],
])('among %j the player starts at number %i', (labels, index) => {
  expect(chosen(labels)).toBe(index);
});
