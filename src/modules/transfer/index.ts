export { type CopyOptions, copyEntities } from './copy-entities.ts';
