export { checkKind, isTiled, parseDocument } from './document.ts';
export { readTiledMap } from './map.ts';
