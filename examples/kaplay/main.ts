// KAPLAY's physics moves the hero. Foecraft moves the enemies, and their game objects only show where they are.
import { createWorld, Health, HostDriven, levelFromRows, Velocity } from 'foecraft';
import { leaper, pacer } from 'foecraft/bestiary';
import kaplay from 'kaplay';

const ROWS = [
  '####################',
  '#..................#',
  '#..................#',
  '#####..............#',
  '#..................#',
  '#......####....##..#',
  '#..................#',
  '#...........##.....#',
  '#...........##.....#',
  '####################',
];
const GRAVITY = 900;

export const k = kaplay({
  canvas: document.querySelector('canvas')!,
  width: 320,
  height: 160,
  scale: 2,
  background: '#262038',
  global: false,
});
k.setGravity(GRAVITY);
k.addLevel(ROWS, {
  tileWidth: 16,
  tileHeight: 16,
  tiles: { '#': () => [k.rect(16, 16), k.color('#5a6380'), k.area(), k.body({ isStatic: true })] },
});

/** Foecraft's positions are the centres of boxes. */
const figure = (color: string) => [k.rect(12, 12), k.color(color), k.anchor('center')];

export const player = k.add([...figure('#6cd6ea'), k.pos(40, 42), k.area(), k.body({ jumpForce: 300 })]);
k.onKeyDown('left', () => player.move(-100, 0));
k.onKeyDown('right', () => player.move(100, 0));
k.onKeyPress('up', () => player.isGrounded() && player.jump());

export const world = createWorld({
  level: levelFromRows(ROWS, { tileSize: 16 }),
  gravity: GRAVITY,
  enemies: [leaper, pacer],
});
export const hero = world.spawn('player', { x: player.pos.x, y: player.pos.y });
world.addComponent(hero, HostDriven());

const foes = [
  { entity: world.spawn(leaper, { x: 256, y: 74, heading: [-1, 0], sight: { range: 320 } }), color: '#e8564b' },
  { entity: world.spawn(pacer, { x: 100, y: 138 }), color: '#f4a259' },
].map(({ entity, color }) => ({ entity, object: k.add([...figure(color), k.pos(), world.kindOf(entity)]) }));

k.onUpdate(() => {
  if (world.isAlive(hero)) {
    world.transform(hero).setPosition(player.pos.x, player.pos.y);
    // A chaser heads for where a jumping target will land.
    world.set(hero, Velocity, { x: 100 * (+k.isKeyDown('right') - +k.isKeyDown('left')), y: player.vel.y });
  }

  world.update(k.dt());

  for (const { entity, object } of foes) {
    const { x, y } = world.transform(entity).getInterpolatedPosition();
    object.moveTo(x, y);
  }
  for (const { type, target } of world.events) {
    if (type === 'damaged' && target === hero) k.shake(2);
    if (type === 'died' && target === hero) player.destroy();
  }
  const status = world.isAlive(hero) ? `Health ${world.get(hero, Health).current}.` : 'Caught.';
  document.getElementById('status')!.textContent = status;
});
