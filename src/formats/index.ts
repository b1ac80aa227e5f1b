export * from './kinds/index.ts';
export * from './levels.ts';
export * from './scene/index.ts';
export * from './sheets.ts';
export * from './storage.ts';
