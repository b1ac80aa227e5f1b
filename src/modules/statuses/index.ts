export * from './components.ts';
export * from './functions.ts';
export * from './module.ts';
export * from './rules.ts';
export * from './status-list.ts';
