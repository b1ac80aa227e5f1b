import { describe, expect, test } from 'vitest';
import { PIXI_PACKAGES, usePages } from './stage.ts';

describe.each(PIXI_PACKAGES)('with %s', (pixi) => {
  const open = usePages({}, pixi);

  test.each([
    ['isometric', 'pixel-perfect'],
    ['isometric', 'direct'],
    ['staggered', 'pixel-perfect'],
    ['hexagonal', 'direct'],
  ])(
    'on a %s level in the mode %s, a wall hides a sprite behind it and not one in front',
    async (orientation, mode) => {
      const page = await open(200, 200);
      const seen = await page.evaluate(
        async ([orientation, mode]) => {
          const image = F.imageOf(Array(24).fill('r'.repeat(16)));
          const size = { width: 5, height: 5 };
          const data = Array.from({ length: 25 }, (_, cell) => Number(cell === 12));
          const tileset = { firstgid: 1, image, imagewidth: 16, imageheight: 24, tilewidth: 16, tileheight: 24 };
          const map = {
            type: 'map',
            orientation,
            ...size,
            tilewidth: 16,
            tileheight: 8,
            hexsidelength: 2,
            tilesets: [tileset],
          };
          const layers = [{ type: 'tilelayer', name: 'walls', ...size, data }];
          const level = await F.levelFromTiled({ ...map, layers }, 'map.tmj');
          const art = F.defineArt({ sheets: { player: F.sheetOf(Array(12).fill('gggg'), 2, 12) } });
          const renderer = await F.small(80, 60, { level, art, mode });
          const wall = level.cellCenter(2, 2);
          Object.assign(renderer.camera, wall);
          const drawn = level.project(wall);
          const greenAt = (down: number) => {
            const world = F.createWorld({ level, components: art.components });
            const at = level.unproject({ x: drawn.x, y: drawn.y + down });
            world.spawn('player', { ...at, size: [2, 2] });
            return F.rowsOf(renderer, world).join('').split('g').length - 1;
          };
          const counts = [greenAt(7), greenAt(-7), greenAt(-11)];
          const back = renderer.toWorld(renderer.toScreen({ x: 5, y: 9 }));
          const world = F.createWorld({ level });
          world.setTile(2, 2, false);
          counts.push(F.rowsOf(renderer, world).join('').split('r').length - 1);
          return [counts, renderer.toScreen(wall), [Math.round(back.x), Math.round(back.y)]];
        },
        [orientation, mode],
      );
      // The last sprite's head shows above the wall, and a wall that is broken is gone.
      expect(seen).toEqual([[48, 0, 12, 0], { x: 40, y: 30 }, [5, 9]]);
    },
  );
});
