export * from './level.ts';
export * from './rows.ts';
