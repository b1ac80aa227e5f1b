/** Stirs a 32-bit `word` into `state`, so that each bit of either flips about half of the result. */
export function mix(state: number, word: number): number {
  let h = (Math.imul(state, 0x9e3779b1) + 0x7f4a7c15) ^ word;
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return h ^ (h >>> 16);
}

/** A 32-bit hash of a text. */
export function hashText(text: string): number {
  let h = text.length;
  for (let i = 0; i < text.length; i++) h = mix(h, text.charCodeAt(i));
  return h;
}

/**
 * A number from 0 up to 1 that depends on its four whole arguments alone, so that one more draw by one
 * entity moves nobody else.
 */
export function randomAt(seed: number, entity: number, tick: number, draw: number): number {
  const who = mix(mix(seed, entity | 0), (entity / 0x100000000) | 0);
  return (mix(mix(who, tick), draw) >>> 0) / 0x100000000;
}

/** A seeded stand-in for `Math.random`, for set-up code. Inside a tick use `world.random`, which rolls back. */
export function createRandom(seed: number): () => number {
  let draws = 0;
  return () => randomAt(seed, 0, -1, draws++);
}
