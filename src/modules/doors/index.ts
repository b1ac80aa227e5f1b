export { doorModule } from './module.ts';
export { OpenFor, type OpenForOptions } from './open-for.ts';
