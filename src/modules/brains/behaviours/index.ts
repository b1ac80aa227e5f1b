export { type Amount, type Behaviour, type Condition, checkBehaviour, measureOf } from './behaviour.ts';
export * from './goals.ts';
export * from './leaves.ts';
export * from './state-machine.ts';
export * from './tree.ts';
