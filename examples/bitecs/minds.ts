// All that the game needs of Foecraft: positions go in, and wishes and events come out.
import { addComponent, hasComponent, observe, onRemove, query, type World } from 'bitecs';
import { createWorld, type Entity, HostDriven, levelFromRows, type SpawnOptions, Velocity, Weapon } from 'foecraft';
import { Disc, Hero, Mind, Motion, Position, Wish } from './components.ts';
import { ROWS, TILE } from './map.ts';

export const BOLT = { speed: 220, radius: 2 };

/** What the game does when an enemy attacks. The numbers are its own entities. */
export interface Attacks {
  shoot(shooter: number, degrees: number): void;
  strike(attacker: number, victim: number): void;
}

export class Minds {
  readonly world = createWorld({ level: levelFromRows(ROWS, { tileSize: TILE }), capacity: 256 });
  readonly #ecs: World;
  readonly #bodies = new Map<Entity, number>();

  constructor(ecs: World) {
    this.#ecs = ecs;
    observe(ecs, onRemove(Mind), (body: number) => {
      this.world.destroyEntity(Mind.entity[body]!);
      this.#bodies.delete(Mind.entity[body]!);
    });
  }

  /** Gives a body a twin of some kind. The game keeps the count of lives, so the twin's health never runs out. */
  add(body: number, kind: string, options: Partial<SpawnOptions> & Record<string, unknown> = {}): void {
    const { world } = this;
    const side = 2 * Disc.radius[body]!;
    const place = { x: Position.x[body]!, y: Position.y[body]! };
    const entity = world.spawn(kind, { ...options, ...place, size: [side, side], health: 1e30 });
    world.addComponent(entity, HostDriven());
    if (world.hasComponent(entity, Weapon)) world.set(entity, Weapon, { ...BOLT, projectiles: false });
    addComponent(this.#ecs, body, Mind);
    Mind.entity[body] = entity;
    this.#bodies.set(entity, body);
  }

  /** Tells an enemy that it was hit, so that it goes looking for who did it. */
  hurt(body: number, attacker: Entity): void {
    this.world.damage(Mind.entity[body]!, 1, attacker);
  }

  /** One tick. */
  think(attacks: Attacks): void {
    const { world } = this;
    for (const [entity, body] of this.#bodies) {
      world.transform(entity).setPosition(Position.x[body]!, Position.y[body]!);
      // Archers lead the hero by this, and guards hear its steps.
      if (hasComponent(this.#ecs, body, Hero)) world.set(entity, Velocity, { x: Motion.x[body]!, y: Motion.y[body]! });
    }

    world.step();

    for (const body of query(this.#ecs, [Mind, Wish])) {
      if (hasComponent(this.#ecs, body, Hero)) continue;
      const { x, y } = world.get(Mind.entity[body]!, Velocity);
      Wish.x[body] = x;
      Wish.y[body] = y;
    }
    for (const { type, source, target, value } of world.events) {
      const [actor, victim] = [this.#bodies.get(source), this.#bodies.get(target)];
      if (actor === undefined) continue;
      if (type === 'fired') attacks.shoot(actor, value);
      if (type === 'struck' && victim !== undefined) attacks.strike(actor, victim);
    }
  }
}
