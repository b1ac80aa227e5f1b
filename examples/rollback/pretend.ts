// Stand-ins for a network and for people, both seeded.
import { createRandom, type PlayerInput } from 'foecraft';
import type { Packet } from './peer.ts';

export interface LinkOptions {
  seed: number;
  /** The least and the most frames that a packet takes. */
  delay: readonly [number, number];
  /** The share of packets that are lost. */
  loss: number;
}

/** One direction of a bad network. Call it once a frame with a packet to send, and it returns those that arrive. */
export function createLink({ seed, delay: [least, most], loss }: LinkOptions): (packet: Packet) => Packet[] {
  const random = createRandom(seed);
  let flying: { due: number; text: string }[] = [];
  let frame = 0;
  return (packet) => {
    const due = ++frame + least + Math.floor(random() * (most - least + 1));
    if (random() >= loss) flying.push({ due, text: JSON.stringify(packet) });
    const arrived = flying.filter(({ due }) => due <= frame);
    flying = flying.filter(({ due }) => due > frame);
    return arrived.map(({ text }) => JSON.parse(text));
  };
}

/** A player's input for each of so many ticks. It changes its mind about four times a second. */
export function createInputs(seed: number, ticks: number): PlayerInput[] {
  const random = createRandom(seed);
  const axis = (): number => Math.floor(3 * random()) - 1;
  let input: PlayerInput = { x: 0, y: 0 };
  return Array.from({ length: ticks }, () => {
    if (random() < 1 / 15) input = { x: axis(), y: axis(), buttons: Number(random() < 0.5) };
    return input;
  });
}
