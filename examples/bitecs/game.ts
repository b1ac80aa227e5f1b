// The game's own rules: bodies, bolts, knocks and lives.
import { addComponents, addEntity, createWorld, hasComponent, query, removeEntity } from 'bitecs';
import { Bolt, Disc, Hero, Life, Mind, Motion, Position, Wish } from './components.ts';
import { isWall, TILE } from './map.ts';
import { type Attacks, BOLT, Minds } from './minds.ts';
import { runPhysics } from './physics.ts';

export const TICK = 1 / 60;
/** The speed that a blow adds, in pixels a second. */
const KNOCK = 160;

export class Game implements Attacks {
  readonly ecs = createWorld();
  readonly minds = new Minds(this.ecs);

  addHero(x: number, y: number, lives = 10): number {
    const hero = this.#addBody(x, y, lives);
    addComponents(this.ecs, hero, Hero);
    this.minds.add(hero, 'player', { noise: 40 });
    return hero;
  }

  addEnemy(kind: string, x: number, y: number, options?: Record<string, unknown>): number {
    const enemy = this.#addBody(x, y, 3);
    this.minds.add(enemy, kind, options);
    return enemy;
  }

  shoot(shooter: number, degrees: number): void {
    const bolt = addEntity(this.ecs);
    addComponents(this.ecs, bolt, Position, Motion, Bolt);
    Position.x[bolt] = Position.x[shooter]!;
    Position.y[bolt] = Position.y[shooter]!;
    Motion.x[bolt] = BOLT.speed * Math.cos((degrees * Math.PI) / 180);
    Motion.y[bolt] = BOLT.speed * Math.sin((degrees * Math.PI) / 180);
    Bolt.friendly[bolt] = Number(hasComponent(this.ecs, shooter, Hero));
    Bolt.shooter[bolt] = Mind.entity[shooter]!;
  }

  /** Takes a life, and knocks the victim away from whatever hit it. */
  strike(from: number, victim: number): void {
    const angle = Math.atan2(Position.y[victim]! - Position.y[from]!, Position.x[victim]! - Position.x[from]!);
    Motion.x[victim]! += KNOCK * Math.cos(angle);
    Motion.y[victim]! += KNOCK * Math.sin(angle);
    Life.left[victim]!--;
  }

  step(): void {
    this.minds.think(this);
    runPhysics(this.ecs, TICK);
    for (const bolt of [...query(this.ecs, [Bolt])]) this.#land(bolt);
    for (const body of [...query(this.ecs, [Life])]) if (Life.left[body]! <= 0) removeEntity(this.ecs, body);
  }

  #land(bolt: number): void {
    const [x, y] = [Position.x[bolt]!, Position.y[bolt]!];
    const victim = [...query(this.ecs, [Disc, Life])].find(
      (body) =>
        hasComponent(this.ecs, body, Hero) !== Boolean(Bolt.friendly[bolt]) &&
        Math.hypot(Position.x[body]! - x, Position.y[body]! - y) < Disc.radius[body]! + BOLT.radius,
    );
    if (victim !== undefined) {
      this.strike(bolt, victim);
      this.minds.hurt(victim, Bolt.shooter[bolt]!);
    }
    if (victim !== undefined || isWall(Math.floor(x / TILE), Math.floor(y / TILE))) removeEntity(this.ecs, bolt);
  }

  #addBody(x: number, y: number, lives: number): number {
    const body = addEntity(this.ecs);
    addComponents(this.ecs, body, Position, Motion, Wish, Disc, Life);
    Position.x[body] = x;
    Position.y[body] = y;
    Motion.x[body] = Motion.y[body] = Wish.x[body] = Wish.y[body] = 0;
    Disc.radius[body] = 6;
    Life.left[body] = lives;
    return body;
  }
}
