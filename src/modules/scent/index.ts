export { scentModule } from './module.ts';
export { Nose } from './scent.ts';
