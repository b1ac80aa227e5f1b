import type * as Foecraft from 'foecraft';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

/** Projectiles in one shot. */
const RING = 20;

export interface Bullets {
  world: Foecraft.World;
  /** One whole tick, with the orders that replace the projectiles which have hit something. */
  tick(): void;
  /** How many projectiles have left, and the health that bodies have lost. */
  totals(): { fired: number; damage: number };
}

/** Bodies of two teams that pace about halls with pillars, and take turns to fire rings. `library` is a release's main entry. */
export function createBullets(
  library: typeof Foecraft,
  { side = 128, bodies = 500, projectiles = 20_000 } = {},
): Bullets {
  const { createRandom, createWorld, Health, levelFromRows, orderAttack, Playable, Weapon } = library;
  const rows = roomRows(side, { room: 32, walls: 0.12 });
  const random = createRandom(7);
  const world = createWorld({ level: levelFromRows(rows, { tileSize: TILE }), capacity: 2 * projectiles, seed: 7 });
  const shooters = Array.from({ length: bodies }, (_, i) => {
    const { x, y } = freeSpot(rows, random);
    const route = [
      [x, y],
      [x + 96 * random() - 48, y + 96 * random() - 48],
    ] as const;
    const body = world.spawn('player', { x, y, route, loop: true, speed: 30, health: 1e6, team: i % 2 });
    world.removeComponent(body, Playable);
    world.addComponent(
      body,
      Weapon({ ring: RING, speed: 120, spread: 18, reaction: 0, windUp: 0, cooldown: 0, linger: 0 }),
    );
    return body;
  });
  let turn = 0;
  return {
    world,
    tick() {
      const missing = projectiles + bodies - world.entityCount;
      for (let i = 0; i < Math.min(bodies, missing / RING); i++) {
        const shooter = shooters[turn++ % bodies]!;
        orderAttack(world, shooter, world.transform(shooter).getPosition());
      }
      world.step();
    },
    totals: () => ({
      fired: RING * turn,
      damage: shooters.reduce((sum, body) => sum + 1e6 - world.get(body, Health).current, 0),
    }),
  };
}
