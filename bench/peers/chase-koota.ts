import { createWorld, trait } from 'koota';
import { type Chase, DT, type Layout, SPEED } from '../chase/layout.ts';

/** Direct store access, which is koota's fastest way to loop. */
export function kootaChase(layout: Layout): Chase {
  const Position = trait({ x: 0, y: 0 });
  const Velocity = trait({ x: 0, y: 0 });
  const Chaser = trait({ speed: SPEED });
  const Player = trait();
  const world = createWorld();
  for (const place of layout.players) world.spawn(Position(place), Player);
  const entities = layout.chasers.map((place) => world.spawn(Position(place), Velocity, Chaser));
  return {
    tick() {
      const players = world.query(Position, Player).map((player) => player.get(Position)!);
      world.query(Position, Velocity, Chaser).useStores(([position, velocity, chaser], chasers) => {
        for (let i = 0; i < chasers.length; i++) {
          const id = chasers[i]!.id();
          let nearest = players[0]!;
          let best = Infinity;
          for (let p = 0; p < players.length; p++) {
            const squared = (players[p]!.x - position.x[id]!) ** 2 + (players[p]!.y - position.y[id]!) ** 2;
            if (squared < best) nearest = players[p]!;
            if (squared < best) best = squared;
          }
          const pace = best > 0 ? Math.min(chaser.speed[id]! / Math.sqrt(best), 1 / DT) : 0;
          velocity.x[id] = (nearest.x - position.x[id]!) * pace;
          velocity.y[id] = (nearest.y - position.y[id]!) * pace;
          position.x[id]! += velocity.x[id]! * DT;
          position.y[id]! += velocity.y[id]! * DT;
        }
      });
    },
    position: (i) => entities[i]!.get(Position)!,
  };
}
