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
} from '../modules/paths/index.ts';
