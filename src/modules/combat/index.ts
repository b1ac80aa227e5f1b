export type { AttackOptions, MeleeOptions, WeaponOptions } from './arms.ts';
export { AttackTokens, checkBand, Melee, Weapon } from './arms.ts';
export type { AttackStatus, AttackTarget, ShotVerdict } from './functions.ts';
export { attackOf, cancelAttack, checkShot, orderAttack } from './functions.ts';
export { combatModule, weaponsIn } from './module.ts';
export { Projectile } from './projectiles.ts';
export type { HoldReason } from './weapons.ts';
export { Weapons } from './weapons.ts';
