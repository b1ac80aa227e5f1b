// A turn-based dungeon in the terminal. Each letter typed is one turn.
import { createInterface } from 'node:readline';
import { Health, occupantOf, playTurn, turnOf } from 'foecraft';
import { worldFromScene } from 'foecraft/formats';
import { readScene } from 'foecraft/node';

const MOVES: Record<string, { x: number; y: number }> = {
  w: { x: 0, y: -1 },
  a: { x: -1, y: 0 },
  s: { x: 0, y: 1 },
  d: { x: 1, y: 0 },
  '.': { x: 0, y: 0 },
};

const world = worldFromScene(await readScene('scenes/crypt.json'));
const { level } = world;
const hero = world.findEntity('hero');
const stairs = level.cellAt(world.transform(world.findEntity('stairs')).getPosition());

function symbolAt(column: number, row: number): string {
  const occupant = occupantOf(world, column, row);
  if (occupant) return occupant === hero ? '@' : world.nameOf(occupant).charAt(0);
  if (column === stairs.column && row === stairs.row) return '>';
  return level.isSolid(column, row) ? '#' : level.costAt(column, row) > 1 ? '~' : '.';
}

function draw(): void {
  for (let row = 0; row < level.height; row++) {
    console.log(Array.from({ length: level.width }, (_, column) => symbolAt(column, row)).join(''));
  }
  const { current } = world.get(hero, Health);
  console.log(`Turn ${turnOf(world).number}, health ${current}. Type w, a, s, d or . to wait, then Enter.`);
}

/** Plays one turn, and tells how the game has ended, if it has. */
function play(move: { x: number; y: number }): string | undefined {
  world.setInput(hero, move);
  for (const { type, source, target, value } of playTurn(world)) {
    if ((type === 'struck' || type === 'hit') && target === hero)
      console.log(`The ${world.nameOf(source)} hits for ${value}.`);
  }
  if (!world.isAlive(hero)) return 'You die.';
  return occupantOf(world, stairs.column, stairs.row) === hero ? 'You reach the stairs.' : undefined;
}

draw();
game: for await (const line of createInterface({ input: process.stdin })) {
  for (const letter of line) {
    const ending = MOVES[letter] && play(MOVES[letter]);
    if (!ending) continue;
    console.log(ending);
    break game;
  }
  draw();
}
process.stdin.destroy();
