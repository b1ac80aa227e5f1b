import {
  type Entity,
  Memory,
  memoriesOf,
  type Point,
  recentNoises,
  Sight,
  sightConeFor,
  Transform,
  Velocity,
  visibilityOf,
  type World,
} from 'foecraft';
import type { Renderer } from 'foecraft/pixi';
import { Graphics } from 'pixi.js';
import { Color } from '../looks.ts';
import { Painter } from './painter.ts';

/** More cones than this are a blur, and slow to draw. */
const MOST_CONES = 48;

/** Where an entity is drawn, which is between its last two ticks. */
export function drawnAt(world: World, entity: Entity): Point {
  const { x, y } = world.get(entity, Transform);
  if (!world.hasComponent(entity, Velocity)) return { x, y };
  const velocity = world.get(entity, Velocity);
  const back = (1 - world.alpha) / world.tickRate;
  return { x: x - velocity.x * back, y: y - velocity.y * back };
}

/** How sure an observer is of a foe, from 0 to 1, and how it shows. */
export function moodOf(world: World, observer: Entity): { mood: 'calm' | 'wary' | 'alert'; awareness: number } {
  if (!world.hasComponent(observer, Memory)) {
    return world.seenBy(observer).length > 0 ? { mood: 'alert', awareness: 1 } : { mood: 'calm', awareness: 0 };
  }
  const [record] = memoriesOf(world, observer);
  const { state } = world.statusOf(observer);
  const awareness = record?.awareness ?? 0;
  if (record?.alert && state !== 'search' && state !== 'return') return { mood: 'alert', awareness };
  const wary = state === 'suspicious' || state === 'search' || (record?.seen ?? false);
  return { mood: wary ? 'wary' : 'calm', awareness };
}

const CONES = {
  calm: { color: 0xcfe8ff, alpha: 0.18 },
  wary: { color: Color.yellow, alpha: 0.26 },
  alert: { color: 0xff6050, alpha: 0.3 },
};

/** Shows what enemies sense: cones coloured by awareness, a ? or ! over their heads, and rings of noise. */
export class SensesView {
  readonly #renderer: Renderer;
  readonly #floor: Graphics;
  readonly #marks: Painter;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#floor = renderer.under.addChild(new Graphics());
    this.#marks = new Painter(renderer, renderer.over);
  }

  clear(): void {
    this.#floor.clear();
    this.#marks.clear();
  }

  /** With a `target`, only the part of a cone in which that one would be seen is filled. */
  draw(world: World, target: Entity = 0): void {
    const floor = this.#floor;
    this.clear();
    for (const observer of this.#inView(world)) {
      const { mood, awareness } = moodOf(world, observer);
      const { color, alpha } = CONES[mood];
      const cone = world.sightCone(observer);
      const filled = target !== 0 && visibilityOf(world, target) < 1 ? sightConeFor(world, observer, target) : cone;
      if (filled.length > 2) floor.poly(filled).fill({ color, alpha });
      if (cone.length > 2)
        floor.poly(cone).stroke({ color, alpha: (filled === cone ? 2 : 1) * alpha, pixelLine: true });
      if (mood === 'calm') continue;
      const { x, y } = world.level.project(drawnAt(world, observer));
      this.#marks.icon('items', mood === 'alert' ? 'exclamation' : 'question', x, y - 22);
      if (mood === 'wary') this.#marks.bar(x - 6, y - 15, 12, 1, awareness, Color.yellow);
    }
    for (const { x, y, radius, age, shout } of recentNoises(world).slice(-MOST_CONES)) {
      const share = Math.min(1, 2 * age);
      const color = shout ? Color.orange : Color.white;
      floor.circle(x, y, 2 + radius * share * (2 - share)).stroke({ color, alpha: 0.8 * (1 - share), pixelLine: true });
    }
  }

  #inView(world: World): Entity[] {
    const { camera, width, height } = this.#renderer;
    const centre = world.level.project(camera);
    const near = (observer: Entity): boolean => {
      const { x, y } = world.level.project(world.get(observer, Transform));
      const reach = (world.level.orientation === 'isometric' ? 1.7 : 1.2) * world.get(observer, Sight).range;
      return (
        Math.abs(x - centre.x) < width / camera.zoom / 2 + reach &&
        Math.abs(y - centre.y) < height / camera.zoom / 2 + reach
      );
    };
    return world.query(Sight, Transform).filter(near).slice(0, MOST_CONES);
  }
}
