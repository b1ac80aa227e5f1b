export type { EnemyDefinition, EnemyOptions } from './define-enemy.ts';
export { defineEnemy, enemyModule, Post } from './define-enemy.ts';
export type { ExtendedDefinition } from './extend-kind.ts';
export { ancestorsOf } from './extend-kind.ts';
export { optionAt, withOption } from './option-paths.ts';
export { type Recipe, sameValue, tryRecipe } from './recipe.ts';
export { reloadKinds } from './reload.ts';
