export * from './bodies.ts';
export * from './journeys.ts';
export * from './label.ts';
export * from './level-of-detail.ts';
export * from './shapes.ts';
export * from './sketch.ts';
export * from './tools.ts';
export * from './words.ts';
