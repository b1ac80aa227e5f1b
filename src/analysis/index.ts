export { type AnalysisOptions, checkScene, findProblems, mapExposure, type SceneCheck, solveStealth } from './check.ts';
export type { Exposure } from './exposure.ts';
export type { Problem } from './problems.ts';
export type { Stealth } from './stealth.ts';
export { followWay, pointOnWay, type WayPoint } from './way.ts';
