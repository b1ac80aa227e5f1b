import {
  Collider,
  clueModule,
  createWorld,
  doorModule,
  HostDriven,
  levelFromRows,
  levelFromShapes,
  Obstacle,
  squadModule,
  stealthModule,
  Velocity,
} from 'foecraft';
import { camera, hound } from 'foecraft/bestiary';

/** What differs from the usual tiles, on which Foecraft moves the bodies. */
export const SETTINGS = ['tiles and a host', 'shapes'];

/** The runs of `#` in each row, as boxes. */
const wallsOf = (rows: string[]) =>
  rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ index, 0: run }) => [16 * index, 16 * y, 16 * (index + run.length), 16 * y + 16]),
  );

function levelOf(setting: string, rows: string[]) {
  if (setting.startsWith('tiles')) return levelFromRows(rows, { tileSize: 16 });
  const shapes = wallsOf(rows).map(([left, top, right, bottom]) => ({
    points: [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
  }));
  // The cells are out of line with the walls.
  return levelFromShapes({ bounds: [-5, -3, 16 * rows[0].length + 10, 16 * rows.length + 6], shapes });
}

/** A game's own physics: it moves each body by its velocity, one axis at a time, up to walls and shut doors. */
function hostPhysics(world, rows: string[]) {
  const walls = wallsOf(rows);
  return () => {
    const doors = world.query(Obstacle).filter((door) => !world.get(door, Obstacle).open);
    const boxes = [
      ...walls,
      ...doors.map((door) => world.transform(door).getBounds()).map((b) => [b.left, b.top, b.right, b.bottom]),
    ];
    for (const body of world.query(HostDriven)) {
      const half = world.get(body, Collider).width / 2 - 0.05;
      const isFree = (x, y) =>
        !boxes.some(([l, t, r, b]) => x + half > l && x - half < r && y + half > t && y - half < b);
      const velocity = world.get(body, Velocity);
      let { x, y } = world.transform(body).getPosition();
      if (isFree(x + velocity.x / 60, y)) x += velocity.x / 60;
      if (isFree(x, y + velocity.y / 60)) y += velocity.y / 60;
      world.transform(body).setPosition(x, y);
    }
  };
}

/** A world with all of stealth, on 'tiles' or in one of the `SETTINGS`. */
export function worldIn(setting: string, rows: string[]) {
  const modules = [stealthModule, clueModule, doorModule, squadModule];
  const world = createWorld({ level: levelOf(setting, rows), capacity: 32, modules, enemies: [camera, hound] });
  if (!setting.endsWith('host')) return world;
  const [step, move] = [world.step.bind(world), hostPhysics(world, rows)];
  world.step = () => {
    for (const body of world.query(Velocity))
      if (!world.hasComponent(body, HostDriven)) world.addComponent(body, HostDriven());
    step();
    move();
  };
  return world;
}
