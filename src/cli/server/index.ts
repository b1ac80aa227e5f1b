export { copyTilesBeside } from './copy-tiles.ts';
export { openBrowser } from './open-browser.ts';
export { type RunningServer, type ServerOptions, startServer } from './server.ts';
