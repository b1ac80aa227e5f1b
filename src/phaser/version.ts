import type Phaser from 'phaser';
import { FoecraftError } from '../core/math/index.ts';

/** Phaser is never imported, and only its script builds publish their version. So a method of 3.60 is checked too. */
export function checkPhaserVersion(scene: Phaser.Scene): void {
  const { game } = scene.sys;
  const loaded = (globalThis as { Phaser?: typeof Phaser }).Phaser;
  const version = loaded?.Scene && scene instanceof loaded.Scene ? loaded.VERSION : undefined;
  const tooOld = game && typeof game.pause !== 'function';
  if (!tooOld && !(Number.parseInt(version ?? '', 10) > 4)) return;
  throw new FoecraftError(
    `foecraft/phaser needs Phaser 3.60 to 4.x, but this is ${version ?? 'an older one'}. Install one of those, ` +
      'or step the world yourself: the rest of Foecraft works with any version.',
  );
}

/** `setSnap` came with Phaser 3.80. */
export const isBefore380 = (scene: Phaser.Scene): boolean => typeof scene.sys.scale.setSnap !== 'function';
