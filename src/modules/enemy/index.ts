export { defineEnemy, type Enemy, type EnemyDefinition, type EnemyOptions, Post } from './define-enemy.ts';
