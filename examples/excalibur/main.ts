// Excalibur's physics moves every actor. Foecraft says where the guards want to go, and when they strike.
import * as ex from 'excalibur';
import { Blocks, createLevel, createWorld, type Entity, Health, HostDriven, Velocity } from 'foecraft';

const ROWS = [
  '####################',
  '#..................#',
  '#..................#',
  '#...###......###...#',
  '#...#..........#...#',
  '#...#....##....#...#',
  '#..................#',
  '#..................#',
  '####################',
];

export const game = new ex.Engine({
  canvasElementId: 'game',
  resolution: { width: 320, height: 144 },
  viewport: { width: 640, height: 288 },
  pixelRatio: 2,
  backgroundColor: ex.Color.fromHex('#262038'),
  fixedUpdateFps: 60, // a world's default tickRate
});

const map = new ex.TileMap({ tileWidth: 16, tileHeight: 16, columns: ROWS[0]!.length, rows: ROWS.length });
const brick = new ex.Rectangle({ width: 16, height: 16, color: ex.Color.fromHex('#5a6380') });
for (const tile of map.tiles) {
  tile.isSolid = ROWS[tile.y]![tile.x] === '#';
  if (tile.isSolid) tile.addGraphic(brick);
}
game.add(map);

// The level is read from the TileMap, however that was made.
const { columns: width, rows: height, tileWidth, tileHeight } = map;
const blocks = map.tiles.map(({ isSolid }) => (isSolid ? Blocks.Everything : Blocks.Nothing));
export const world = createWorld({ level: createLevel({ width, height, tileWidth, tileHeight, blocks }) });
export const actors = new Map<Entity, ex.Actor>();

/** Gives an entity an actor, a little smaller than its 12×12 box so that it doesn't snag on corners. */
function addActor(entity: Entity, color: string): Entity {
  const body = { width: 11.9, height: 11.9, collisionType: ex.CollisionType.Active };
  const actor = new ex.Actor({ ...world.transform(entity).getPosition(), ...body, color: ex.Color.fromHex(color) });
  world.addComponent(entity, HostDriven());
  actors.set(entity, actor);
  game.add(actor);
  return entity;
}

export const hero = addActor(world.spawn('player', { x: 32, y: 112 }), '#6cd6ea');
const guards = [
  world.spawn('guard', { x: 200, y: 112, heading: [-1, 0], sight: { range: 110 } }),
  world.spawn('guard', {
    x: 288,
    y: 28,
    sight: { range: 110 },
    route: [
      [288, 28],
      [120, 28],
    ],
  }),
];
for (const guard of guards) addActor(guard, '#e8564b');

game.currentScene.on('preupdate', () => {
  const held = (key: ex.Keys): number => +game.input.keyboard.isHeld(key);
  for (const [entity, actor] of actors) world.transform(entity).setPosition(actor.pos.x, actor.pos.y);
  const player = actors.get(hero);
  if (player) {
    const way = ex.vec(held(ex.Keys.Right) - held(ex.Keys.Left), held(ex.Keys.Down) - held(ex.Keys.Up));
    player.vel = way.clampMagnitude(1).scale(80);
    world.set(hero, Velocity, { x: player.vel.x, y: player.vel.y }); // so that its steps are heard
  }

  world.step();

  for (const { type, source } of world.events) {
    if (type !== 'died') continue;
    actors.get(source)?.kill();
    actors.delete(source);
  }
  for (const guard of guards) {
    const { x, y } = world.get(guard, Velocity);
    actors.get(guard)!.vel = ex.vec(x, y);
  }
  const health = world.isAlive(hero) ? `Health ${world.get(hero, Health).current}.` : 'Caught.';
  const states = guards.map((guard) => world.statusOf(guard).state);
  document.getElementById('status')!.textContent = `${health} Guards: ${states.join(', ')}.`;
});

// Each guard's field of view, cut short by the walls.
map.on('postdraw', ({ ctx }) => {
  for (const guard of guards) {
    const cone = world.sightCone(guard).map(({ x, y }) => ex.vec(x, y));
    for (const [i, point] of cone.entries()) ctx.drawLine(cone.at(i - 1)!, point, ex.Color.fromHex('#f4d35e'), 0.5);
  }
});

await game.start();
