export type { EnemyDefinition, EnemyOptions } from './define-enemy.ts';
export { defineEnemy, enemyModule, Post } from './define-enemy.ts';
