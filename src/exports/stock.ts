// No part of the main entry: a narrower `defineEnemy` for the guard and the archer, which every `createWorld` ships.

export { definePlainEnemy } from '../modules/enemy/index.ts';
