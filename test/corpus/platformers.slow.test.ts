import { join } from 'node:path';
import { createWorld, goTo, journeyOf, Legs, platformPathfinderOf } from 'foecraft';
import { leaper } from 'foecraft/bestiary';
import { readLevel } from 'foecraft/node';
import { describe, expect, test } from 'vitest';
import { corpus } from '../support/corpus.ts';

const LDTK = 'ldtk/ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk';

describe.skipIf(!corpus)('platformers made by other people', () => {
  // Each has the scale of its tiles, and the sorts of platform that it marks.
  test.each([
    ['games/jelly-jumper/public/res/tilemaps/level1.tmx', 1, ['hazard', 'ladder', 'oneWay']],
    ['games/melonjs/platformer/data/map/map1.tmx', 35 / 16, ['oneWay']],
    ['games/metroidvania/maps/room1.json', 1, []],
    [LDTK, 1, ['ladder']],
  ])('a leaper crosses %s as far as its legs allow', async (file, scale, sorts) => {
    const level = await readLevel(join(corpus, file));
    expect(['hazard', 'ladder', 'oneWay'].filter((sort) => level.platforms.some((tile) => tile[sort]))).toEqual(sorts);
    const { x, y } = level.objects.find(({ name, className }) => /player/i.test(name + className));
    const world = createWorld({ level, gravity: 900 * scale, enemies: [leaper] });
    // A walker with a leaper's legs goes where it is sent, with no prey to distract it.
    const model = world.spawn(leaper, { x, y });
    const { speed, jumpHeight } = world.get(model, Legs);
    world.destroyEntity(model);
    const size = [12 * scale, 12 * scale];
    const body = world.spawn('walker', { x, y, size, speed: speed * scale, legs: { jumpHeight: jumpHeight * scale } });
    const paths = platformPathfinderOf(world, body);
    const ends = paths.surfaces({ x, y }).map(({ from, to }) => ({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }));
    const goal = ends.reduce((far, end) =>
      Math.abs(end.x - x) + y - end.y > Math.abs(far.x - x) + y - far.y ? end : far,
    );
    const planned = paths.find({ x, y }, goal).links.filter(({ launch }) => launch > 0).length;
    const events = [];
    goTo(world, body, goal);
    while (journeyOf(world, body).status === 'moving' && world.tick < 9000) {
      world.step();
      events.push(...world.events.map(({ type }) => type));
    }
    expect(journeyOf(world, body).status).toBe('arrived');
    expect(Math.abs(goal.x - x)).toBeGreaterThan(10 * level.tileWidth);
    expect(events.filter((type) => type === 'jumped')).toHaveLength(planned);
    expect(events).not.toContain('hazard');
  });
});
