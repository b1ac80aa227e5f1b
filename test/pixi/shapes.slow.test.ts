import { expect, test } from 'vitest';
import { usePages } from './stage.ts';

const open = usePages();

test('shapes and outlines are drawn where they lie, and not as their cells or boxes', async () => {
  const page = await open(64, 64);
  const [wall, besideWall, rock, besideRock, moved] = await page.evaluate(async () => {
    const level = F.levelFromShapes({
      bounds: [0, 0, 64, 64],
      shapes: [
        {
          points: [
            [0, 0],
            [40, 0],
            [0, 40],
          ],
        },
      ],
    });
    const [world, renderer] = [F.createWorld({ level }), await F.small(64, 64, { level })];
    const boulder = world.spawn('obstacle', { x: 44, y: 44, outline: { ellipse: [-12, -12, 24, 24] } });
    const colorAt = (x: number, y: number): number => F.grab(renderer, world)[64 * y + x];
    const colors = [colorAt(17, 17), colorAt(30, 14), colorAt(44, 44), colorAt(33, 33)];
    world.transform(boulder).setPosition(44, 20);
    return [...colors, colorAt(44, 44)];
  });
  expect({ wall, rock }).toEqual({ wall: 0x5a6380, rock: 0x8b93a6 });
  for (const floor of [besideWall, besideRock, moved]) expect([0x1d2030, 0x202435]).toContain(floor);
});
