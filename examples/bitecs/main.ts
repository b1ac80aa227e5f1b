import { query } from 'bitecs';
import { Sight } from 'foecraft';
import { createKeyboardInput } from 'foecraft/input';
import { Bolt, Disc, Hero, Life, Mind, Position, Wish } from './components.ts';
import { Game, TICK } from './game.ts';
import { isWall, ROWS, TILE } from './map.ts';

const game = new Game();
game.addHero(40, 40);
// biome-ignore format: a route reads best unbroken
game.addEnemy('guard', 168, 200, { route: [[168, 200], [40, 200], [40, 130], [168, 130]], loop: true });
game.addEnemy('guard', 420, 190, { heading: [-1, 0] });
game.addEnemy('archer', 400, 96, { heading: [-1, 0] });

const keyboard = createKeyboardInput();
const canvas = document.querySelector('canvas')!;
const pen = canvas.getContext('2d')!;
let aim = 0;
let wasFiring = false;

function steer(hero: number): void {
  const { x, y, buttons } = keyboard.sample();
  Wish.x[hero] = 90 * x;
  Wish.y[hero] = 90 * y;
  if (x || y) aim = (Math.atan2(y, x) * 180) / Math.PI;
  if (buttons && !wasFiring) game.shoot(hero, aim);
  wasFiring = buttons !== 0;
}

function drawDisc(body: number, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(Position.x[body]!, Position.y[body]!, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw(): void {
  const { world } = game.minds;
  pen.reset();
  pen.scale(2, 2);
  pen.font = '8px sans-serif';
  pen.textAlign = 'center';
  pen.fillStyle = '#474264';
  for (const [row, tiles] of ROWS.entries()) {
    for (let column = 0; column < tiles.length; column++) {
      if (isWall(column, row)) pen.fillRect(column * TILE, row * TILE, TILE, TILE);
    }
  }
  for (const body of query(game.ecs, [Mind])) {
    const entity = Mind.entity[body]!;
    const enemy = world.hasComponent(entity, Sight);
    if (enemy) {
      pen.fillStyle = '#ffd65e18';
      pen.beginPath();
      for (const { x, y } of world.sightCone(entity)) pen.lineTo(x, y);
      pen.fill();
    }
    drawDisc(body, Disc.radius[body]!, enemy ? '#f0853c' : '#6cd6ea');
    const label = `${enemy ? `${world.kindOf(entity)}: ${world.statusOf(entity).state}` : 'you'} ♥${Life.left[body]}`;
    pen.fillText(label, Position.x[body]!, Position.y[body]! - 10);
  }
  for (const bolt of query(game.ecs, [Bolt])) drawDisc(bolt, 2, '#f7f4ec');
}

let last = performance.now();
let owed = 0;
requestAnimationFrame(function frame(now) {
  owed = Math.min(0.25, owed + Math.max(0, now - last) / 1000);
  last = now;
  for (; owed >= TICK; owed -= TICK) {
    for (const hero of query(game.ecs, [Hero])) steer(hero);
    game.step();
  }
  draw();
  requestAnimationFrame(frame);
});
