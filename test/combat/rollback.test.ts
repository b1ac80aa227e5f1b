import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineSystem } from '../../src/core/world/system.ts';
import type { World } from '../../src/core/world/world.ts';
import { loadWorld, saveWorld } from '../../src/formats/save/save.ts';
import { AttackTokens, Weapon } from '../../src/modules/combat/arms.ts';
import { attackOf, orderAttack } from '../../src/modules/combat/functions.ts';
import { Projectile } from '../../src/modules/combat/projectiles.ts';
import { alertAllies } from '../../src/modules/hearing/noises.ts';
import { memoriesOf } from '../../src/modules/memory/functions.ts';
import { Memory } from '../../src/modules/memory/memory.ts';
import { explainPositions, findPosition, setPositionBudget } from '../../src/modules/positions/functions.ts';
import { definePositionQuery } from '../../src/modules/positions/position-query.ts';
import { floorAt, maps, run, worldOf } from '../perception/stage.ts';

const spots = definePositionQuery({ spots: 'ring', band: [30, 60], clearShot: true, room: 12 });

const fight = defineSystem({
  name: 'fight',
  phase: 'think',
  run(world) {
    for (const agent of world.query(Memory)) {
      const [target] = memoriesOf(world, agent);
      if (!target?.alert) continue;
      orderAttack(world, agent, target);
      if (world.tick % 20 === 0) alertAllies(world, agent, 80);
      const spot = attackOf(world, agent).blocker && findPosition(world, agent, spots, target);
      if (spot && spot !== 'pending') world.transform(agent).setPosition(spot.x, spot.y);
    }
  },
});

function populate(world: World, rows: string[], places: number[]) {
  const { x, y } = floorAt(rows, places[1]!);
  const player = world.spawn('player', { ...floorAt(rows, places[0]!), route: [[x, y]], noise: 90 });
  world.addComponent(player, AttackTokens(1));
  setPositionBudget(world, 1);
  for (const [i, place] of places.slice(1).entries()) {
    const agent = world.spawn('sentry', {
      ...floorAt(rows, place),
      team: 1 + (i % 2),
      health: 30,
      sight: { fov: 360, every: 3 },
    });
    world.addComponent(agent, Memory({ choose: i % 3 ? 'nearest' : 'path' }));
    world.addComponent(agent, Weapon({ spread: 15, burst: 2, ring: 1 + (i % 6), speed: 120, cooldown: 0.3 }));
  }
}

test('a battle restored or loaded in mid-flight goes on alike, whatever the capacity, kernels, history or questions asked', () => {
  let inFlight = 0;
  fc.assert(
    fc.property(
      maps,
      fc.array(fc.nat(), { minLength: 10, maxLength: 10 }),
      fc.integer({ min: 60, max: 120 }),
      (rows, places, ticks) => {
        const world = worldOf(rows, { systems: [fight], capacity: 512 });
        populate(world, rows, places);
        run(world, ticks);
        inFlight += world.query(Projectile).length;
        const snapshot = world.snapshot();
        const save = saveWorld(world);
        const events = run(world, 60);
        const hash = world.hash();
        const other = worldOf(rows, { systems: [fight], capacity: 2048, kernels: 'scalar' });
        const loaded = worldOf(rows, { systems: [fight], capacity: 512 });
        for (const again of [world, other, loaded]) {
          if (again === loaded) loadWorld(again, save);
          else again.restore(snapshot);
          const ask = () => {
            const [agent] = again.query(Memory);
            if (agent && again.tick % 7 === 0) explainPositions(again, agent, spots, { x: 90, y: 90 });
          };
          expect(run(again, 60, ask)).toEqual(events);
          expect(again.hash()).toBe(hash);
        }
      },
    ),
    { numRuns: 20 },
  );
  expect(inFlight).toBeGreaterThan(100);
});
