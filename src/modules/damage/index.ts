export * from './blows.ts';
export * from './contact.ts';
export * from './death.ts';
export * from './defences.ts';
export * from './functions.ts';
export * from './hit.ts';
export * from './module.ts';
