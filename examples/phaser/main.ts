import * as Phaser from 'phaser';
import { Keep } from './keep.ts';

export const game = new Phaser.Game({
  width: 960,
  height: 560,
  backgroundColor: '#14101e',
  pixelArt: true,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  physics: { default: 'arcade' },
  scene: Keep,
});
