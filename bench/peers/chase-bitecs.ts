import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { type Chase, DT, type Layout, SPEED } from '../chase/layout.ts';

/** Typed-array components and two plain loops, as bitECS's documentation recommends. */
export function bitecsChase(layout: Layout): Chase {
  const size = layout.players.length + layout.chasers.length + 1;
  const Position = { x: new Float32Array(size), y: new Float32Array(size) };
  const Velocity = { x: new Float32Array(size), y: new Float32Array(size) };
  const Chaser = { speed: new Float32Array(size).fill(SPEED) };
  const Player = {};
  const world = createWorld();
  const add = (x: number, y: number, ...components: object[]): number => {
    const entity = addEntity(world);
    for (const component of [Position, ...components]) addComponent(world, entity, component);
    Position.x[entity] = x;
    Position.y[entity] = y;
    return entity;
  };
  for (const { x, y } of layout.players) add(x, y, Player);
  const entities = layout.chasers.map(({ x, y }) => add(x, y, Velocity, Chaser));

  function chase(): void {
    const { x, y } = Position;
    const players = query(world, [Position, Player]);
    const chasers = query(world, [Position, Velocity, Chaser]);
    for (let i = 0; i < chasers.length; i++) {
      const entity = chasers[i]!;
      let best = Infinity;
      let towardX = 0;
      let towardY = 0;
      for (let p = 0; p < players.length; p++) {
        const dx = x[players[p]!]! - x[entity]!;
        const dy = y[players[p]!]! - y[entity]!;
        if (dx * dx + dy * dy >= best) continue;
        best = dx * dx + dy * dy;
        towardX = dx;
        towardY = dy;
      }
      const pace = best > 0 ? Math.min(Chaser.speed[entity]! / Math.sqrt(best), 1 / DT) : 0;
      Velocity.x[entity] = towardX * pace;
      Velocity.y[entity] = towardY * pace;
    }
  }

  function move(): void {
    const bodies = query(world, [Position, Velocity]);
    for (let i = 0; i < bodies.length; i++) {
      const entity = bodies[i]!;
      Position.x[entity]! += Velocity.x[entity]! * DT;
      Position.y[entity]! += Velocity.y[entity]! * DT;
    }
  }

  return {
    tick() {
      chase();
      move();
    },
    position: (i) => ({ x: Position.x[entities[i]!]!, y: Position.y[entities[i]!]! }),
  };
}
