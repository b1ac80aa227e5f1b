export { isLdtk, readLdtk } from './level.ts';
