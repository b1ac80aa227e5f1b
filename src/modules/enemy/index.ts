export type { EnemyDefinition, EnemyOptions } from './define-enemy.ts';
export { defineEnemy, enemyModule, Post } from './define-enemy.ts';
export type { ExtendedDefinition } from './extend-kind.ts';
export { optionAt, withOption } from './option-paths.ts';
