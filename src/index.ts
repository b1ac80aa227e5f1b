// The main entry. Whatever is exported here can never be taken back, so each topic lists its names one by one.

export * from './exports/enemies.ts';
export * from './exports/index.ts';
