export * from './error.ts';
export * from './geometry.ts';
export * from './power.ts';
export * from './random.ts';
export * from './suggest.ts';
export * from './trigonometry.ts';
