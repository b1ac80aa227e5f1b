export { classOfKind } from './kind-names.ts';
export { loadScene, type Scene, sceneFromJson, sceneOfLevel } from './scene.ts';
export { type Spawn, spawnsOf, worldFromScene } from './spawns.ts';
