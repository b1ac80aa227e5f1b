export * from './components.ts';
export * from './death.ts';
export * from './heading.ts';
export * from './simulation.ts';
export * from './world-level.ts';
