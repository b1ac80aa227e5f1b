import * as Phaser from 'phaser';
import { Chase } from './chase.ts';

export const game = new Phaser.Game({
  width: 960,
  height: 560,
  backgroundColor: '#262038',
  pixelArt: true,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 900 } } },
  scene: Chase,
});
