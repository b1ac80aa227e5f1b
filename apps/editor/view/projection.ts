import type { Level, Point } from 'foecraft';

/** Turns a context that is in the pixels of a level's picture into one in world units. */
export function layOnGround(context: CanvasRenderingContext2D, level: Level): void {
  if (level.orientation !== 'isometric') return;
  const [origin, across, down] = [
    { x: 0, y: 0 },
    { x: 1, y: 0 },
    { x: 0, y: 1 },
  ].map((point) => level.project(point));
  const { x, y } = origin!;
  context.transform(across!.x - x, across!.y - y, down!.x - x, down!.y - y, x, y);
}

/** Draws upright at a point of the world, on a context that may have been laid on isometric ground. */
export function drawUpright(context: CanvasRenderingContext2D, { x, y }: Point, draw: () => void): void {
  const { a, b, c, d, e, f } = context.getTransform();
  context.save();
  // A world unit along either axis goes half a pixel down an isometric picture.
  const scale = 2 * b;
  if (b !== 0) context.setTransform(scale, 0, 0, scale, (a - scale) * x + c * y + e, b * x + (d - scale) * y + f);
  draw();
  context.restore();
}
