export { checkKind, parseDocument } from './document.ts';
export { readTiledMap } from './map.ts';
