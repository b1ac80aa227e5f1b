// All of the main entry but the stock enemies, which are written against this and so use nothing that a game can't.

export * from './attacks.ts';
export * from './brains.ts';
export * from './core.ts';
export * from './effects.ts';
export * from './modules.ts';
export * from './movement.ts';
export * from './paths.ts';
export * from './platforms.ts';
export * from './queries.ts';
export * from './senses.ts';
export * from './shapes.ts';
export * from './spawners.ts';
export * from './squads.ts';
export * from './stealth.ts';
export * from './steps.ts';
