import { expect, test, vi } from 'vitest';
import { checkPixiVersion } from '../../src/pixi/version.ts';

const pixi = vi.hoisted(() => ({ VERSION: '' }));
vi.mock('pixi.js', () => pixi);

test.each(['7.4.2', '8.0.0', '8.6.6', '9.7.0'])('PixiJS %s is refused with the supported range', (version) => {
  pixi.VERSION = version;
  expect(checkPixiVersion).toThrow(`needs PixiJS 8.7 or a later 8.x, but this is ${version}`);
});

test.each(['8.7.0', '8.10.1', '8.24.0-dev.1'])('PixiJS %s is accepted', (version) => {
  pixi.VERSION = version;
  expect(checkPixiVersion).not.toThrow();
});
