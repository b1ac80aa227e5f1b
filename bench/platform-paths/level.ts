import { createRandom, type Level, levelFromRows, type Point } from 'foecraft';

export const [WIDTH, HEIGHT, TILE] = [256, 64, 16];
export const GRAVITY = 900;

/** Storeys three or four tiles apart, of solid and one-way platforms with gaps, ladders, low walls and ramps. */
export function platformRows(): string[] {
  const random = createRandom(11);
  const below = (count: number): number => Math.floor(random() * count);
  const grid = Array.from({ length: HEIGHT }, (_, row) => Array<string>(WIDTH).fill(row === HEIGHT - 1 ? '#' : '.'));
  const put = (column: number, row: number, tile: string): void => {
    if (grid[row]?.[column] !== undefined && row < HEIGHT - 1) grid[row]![column] = tile;
  };
  for (let storey = HEIGHT - 4; storey > 3; storey -= 4) {
    for (let column = below(6); column < WIDTH; ) {
      const [length, row, oneWay] = [3 + below(12), storey + below(2), below(3) === 0];
      for (let i = 0; i < length; i++) put(column + i, row, oneWay ? '-' : '#');
      const extra = below(8);
      if (extra === 0) for (let i = 0; i < 4; i++) put(column + 1, row + i, 'H');
      if (extra === 1 && !oneWay) put(column + 2, row - 1, '#');
      if (extra === 2 && !oneWay && length > 5) [...'/#`'].map((tile, i) => put(column + 1 + i, row - 1, tile));
      column += length + 2 + below(4);
    }
  }
  return grid.map((row) => row.join(''));
}

export function platformLevel(rows: readonly string[]): Level {
  const legend = { '-': { oneWay: true }, H: { ladder: true }, '/': { slope: [0, 1] }, '`': { slope: [1, 0] } };
  return levelFromRows(rows, { tileSize: TILE, legend });
}

/** Where a body 12 high stands on each tile of floor. */
export function standingPlaces(rows: readonly string[]): Point[] {
  return rows.flatMap((text, row) =>
    [...text].flatMap((tile, column) =>
      tile === '.' && '#-'.includes(rows[row + 1]?.[column] ?? '.')
        ? [{ x: TILE * (column + 0.5), y: TILE * (row + 1) - 6 }]
        : [],
    ),
  );
}
