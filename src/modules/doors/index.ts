export { doorModule } from './module.ts';
export { OpenFor } from './open-for.ts';
