export type { Actions, KindsOptions } from './build.ts';
export { kindsFromJson, kindsOfScene, loadKinds } from './kinds.ts';
export type { KindsSource } from './source.ts';
