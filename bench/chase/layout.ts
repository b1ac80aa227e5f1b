import { createRandom, type Point } from 'foecraft';

export const SPEED = 30;
export const DT = 1 / 60;

export interface Layout {
  players: Point[];
  chasers: Point[];
}

/** One library's simulation of a layout. */
export interface Chase {
  tick(): void;
  position(chaser: number): Point;
}

/** Chasers and players scattered over a square, one chaser to 400 square units. */
export function layOut(chasers: number, players: number): Layout {
  const random = createRandom(7);
  const side = Math.sqrt(400 * chasers);
  const scatter = (length: number): Point[] =>
    Array.from({ length }, () => ({ x: Math.fround(random() * side), y: Math.fround(random() * side) }));
  return { players: scatter(players), chasers: scatter(chasers) };
}
