import type { Point } from 'foecraft';
import * as Foecraft from 'foecraft';
import { printNote } from './report.ts';
import { TILE } from './rooms.ts';

export const RANGE = 12 * TILE;
export const FOV = 90;
export const TARGET_SIZE = 12;

/** Everyone stands at a tile's centre and faces one of eight ways, which is all that rot-js can express. */
export interface SightLayout {
  rows: string[];
  /** `facing` counts eighths of a turn clockwise from up. */
  observers: (Point & { facing: number })[];
  targets: Point[];
}

/** One library's sight test over a layout. */
export interface Watch {
  tick(): void;
  /** Who sees whom after the last tick, as `observer * targets + target`. */
  pairs(): number[];
}

export const headingOf = (facing: number): Point => ({
  x: Math.sin((facing * Math.PI) / 4),
  y: -Math.cos((facing * Math.PI) / 4),
});

export function foecraftWatch({ rows, observers, targets }: SightLayout, library = Foecraft): Watch {
  const { Collider, createWorld, levelFromRows, Playable, Sight, Transform } = library;
  const world = createWorld({ level: levelFromRows(rows), capacity: observers.length + targets.length });
  const seen = targets.map(({ x, y }) => {
    const target = world.createEntity();
    for (const part of [Transform(x, y), Collider(TARGET_SIZE), Playable()]) world.addComponent(target, part);
    return target;
  });
  const eyes = observers.map(({ x, y, facing }) => {
    const eye = world.createEntity();
    for (const part of [Transform(x, y), Sight({ range: RANGE, fov: FOV })]) world.addComponent(eye, part);
    world.transform(eye).setHeading(headingOf(facing).x, headingOf(facing).y);
    return eye;
  });
  return {
    tick: () => world.step(),
    pairs: () => eyes.flatMap((eye, i) => world.seenBy(eye).map((target) => i * targets.length + seen.indexOf(target))),
  };
}

/** The libraries define sight a little differently, so this says how far they agree, and refuses nonsense. */
export function printAgreement(name: string, ours: Watch, theirs: Watch, difference: string): void {
  const [a, b] = [new Set(ours.pairs()), theirs.pairs()];
  const both = b.filter((pair) => a.has(pair)).length;
  printNote(`Foecraft sees ${a.size} pairs, ${name} ${b.length}, both ${both}: ${difference}.`);
  if (both < 0.7 * Math.max(a.size, b.length)) throw new Error(`${name} computed something else.`);
}
