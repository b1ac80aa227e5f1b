export {
  createFlowField,
  createPathfinder,
  type Flow,
  type FlowFieldOptions,
  type GoalField as FlowField,
  type Path,
  type Pathfinder,
  type PathMode,
  type PathOptions,
  type WarmUpOptions,
  type WarmUpProgress,
  warmUp,
} from '../modules/paths/index.ts';
