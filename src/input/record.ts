import { checkNumber, FoecraftError } from '../core/math/index.ts';

/** What one player does in one tick. */
export interface InputRecord {
  /** The way to move, with y down. Its length is at most 1, and 32-bit floats hold both parts exactly. */
  x: number;
  y: number;
  /** Bit n is set while button n is held. */
  buttons: number;
}

/** A device, or several, that one player holds. */
export interface InputSource {
  /** Call once a tick. Fills `into` and returns it, or returns a new record. */
  sample(into?: InputRecord): InputRecord;
  /** Stops listening. Later samples are at rest. */
  dispose(): void;
}

/** So that `buttons` is exact as a 32-bit float too. */
const MAX_BUTTONS = 24;

/** Takes one or two steps off a 32-bit float. */
const SHRINK = 1 - 1 / 0x800000;

export const restingRecord = (): InputRecord => ({ x: 0, y: 0, buttons: 0 });

/**
 * Writes a stick's position. The dead zone is a disc, which keeps the heading, and the length grows from 0 at its
 * edge to 1 at the rim.
 */
export function writeStick(into: InputRecord, x: number, y: number, deadZone: number): void {
  const length = Math.sqrt(x * x + y * y);
  const pushed = length > deadZone && length < Infinity;
  const scale = pushed ? Math.min(1, (length - deadZone) / (1 - deadZone)) / length : 0;
  // Adding 0 turns -0, whose bytes would change a hash, into 0.
  into.x = pushed ? Math.fround(x * scale) + 0 : 0;
  into.y = pushed ? Math.fround(y * scale) + 0 : 0;
  while (into.x * into.x + into.y * into.y > 1) {
    into.x = Math.fround(into.x * SHRINK);
    into.y = Math.fround(into.y * SHRINK);
  }
}

export const checkDeadZone = (what: string, value: unknown): number => checkNumber(what, value, 0, 0.95);

/** Returns a copy of a list, with each item checked. */
export function checkList<T>(what: string, list: unknown, check: (what: string, item: unknown) => T): T[] {
  if (!Array.isArray(list)) throw new FoecraftError(`${what} must be a list. Put it in square brackets.`);
  return Array.from(list, (item, index) => check(`${what}[${index}]`, item));
}

/** Returns a copy of a list with one checked item for each bit of `buttons`. */
export function checkButtons<T>(what: string, list: unknown, check: (what: string, item: unknown) => T): T[] {
  if (Array.isArray(list) && list.length > MAX_BUTTONS) {
    throw new FoecraftError(`${what} has ${list.length} buttons, but a record holds ${MAX_BUTTONS}. Remove some.`);
  }
  return checkList(what, list, check);
}

/** Keeps the longer of the two movements (`into`'s on a tie) and the buttons of both. */
export function merge(into: InputRecord, { x, y, buttons }: InputRecord): void {
  if (x * x + y * y > into.x * into.x + into.y * into.y) {
    into.x = x;
    into.y = y;
  }
  into.buttons |= buttons;
}
