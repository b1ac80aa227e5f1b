import type { Point } from 'foecraft';
import type { LevelObject } from 'foecraft/formats';
import { isLine } from '../document/routes.ts';
import type { Item } from '../state/items.ts';
import { handlesOf } from '../tools/handles.ts';
import { COLOURS, colourOf } from './colours.ts';
import { type Pen, pointsOf } from './pen.ts';
import type { Sprites } from './sprites.ts';

export function drawCone(pen: Pen, cone: readonly Point[], range: number, colour: string, strength = 1): void {
  const [eye] = cone;
  if (!eye) return;
  const glow = pen.context.createRadialGradient(eye.x, eye.y, 0, eye.x, eye.y, Math.min(Math.max(range, 1), 1e5));
  glow.addColorStop(0, `${colour}70`);
  glow.addColorStop(1, `${colour}24`);
  pen.context.globalAlpha = strength;
  pen.path(cone, true).fill(glow).stroke(`${colour}80`);
  pen.context.globalAlpha = 1;
}

export function drawRoute(pen: Pen, item: Item, chosen: boolean): void {
  const points = pointsOf(item.route ?? []);
  const colour = chosen ? COLOURS.accent : colourOf(item);
  if (points.length === 0) return;
  pen.path([item, points[0]!]).stroke(`${colour}a0`, 1, [2, 4]);
  pen
    .path(points, item.closed)
    .stroke(`${COLOURS.ink}90`, chosen ? 4 : 3)
    .stroke(colour, chosen ? 2 : 1.25, chosen ? [] : [6, 4]);
  if (item.kind) pen.arrows(item.closed ? [...points, points[0]!] : points, colour);
  if (item.kind) for (const point of points) pen.disc(point, 2.5).fill(colour);
}

/** An object that is no entity, or a crowd's area. A tile object has been drawn with its layer. */
function drawOutline(pen: Pen, item: Item, object: LevelObject): void {
  const { x, y, width, height } = item;
  const colour = colourOf(item);
  if (isLine(object) || object.shape === 'tile') return;
  pen.context.save();
  pen.context.translate(x, y);
  pen.context.rotate((object.rotation * Math.PI) / 180);
  if (width === 0 || height === 0) pen.disc({ x: 0, y: 0 }, 4).fill(colour).stroke(COLOURS.ink, 1.5);
  else if (object.shape === 'ellipse') {
    pen.context.beginPath();
    pen.context.ellipse(0, 0, width / 2, height / 2, 0, 0, 2 * Math.PI);
    pen.fill(`${colour}18`).stroke(colour, 1, [4, 3]);
  } else
    pen
      .box(-width / 2, -height / 2, width, height)
      .fill(`${colour}18`)
      .stroke(colour, 1, [4, 3]);
  pen.context.restore();
}

export function drawBody(pen: Pen, sprites: Sprites, item: Item, object: LevelObject | undefined): void {
  if (object && (!item.kind || item.crowd)) drawOutline(pen, item, object);
  if (!item.kind || object?.shape === 'tile') return;
  // From afar a sprite would be a variant.
  if (Math.max(item.width, item.height, 12) < 7 * pen.pixel)
    pen.disc(item, 3.5).fill(colourOf(item)).stroke(COLOURS.ink, 1.5);
  else sprites.draw(pen.context, item.crowd ? { ...item, width: 12, height: 12 } : item);
  if (item.fault) pen.disc(item, 6 + 9 / pen.pixel).stroke(COLOURS.fault, 2);
}

export function drawName(pen: Pen, item: Item, chosen: boolean): void {
  const text = item.name || item.kind?.name;
  if (text)
    pen.label(
      text,
      { x: item.x, y: item.y + Math.max(item.height / 2, 7) },
      11,
      chosen ? COLOURS.accent : COLOURS.text,
    );
}

/** The box of a selected item, and with `handles` what can be dragged on it. */
export function drawSelection(pen: Pen, item: Item, handles: boolean): void {
  const [width, height] = [Math.max(item.width, 12 * pen.pixel), Math.max(item.height, 12 * pen.pixel)];
  pen
    .box(item.x - width / 2, item.y - height / 2, width, height)
    .stroke(COLOURS.ink, 3.5)
    .stroke(COLOURS.accent, 1.5);
  for (const handle of handles ? handlesOf(item, pen.pixel) : []) {
    if (handle.type === 'aim' || handle.type === 'width') {
      pen.path([item, handle]).stroke(`${COLOURS.cone}b0`, 1, [3, 4]);
      pen
        .disc(handle, handle.type === 'aim' ? 7 : 5)
        .fill(COLOURS.cone)
        .stroke(COLOURS.ink, 2);
    } else if (handle.type === 'between') pen.disc(handle, 3.5).fill(COLOURS.ink).stroke(COLOURS.accent, 1.5);
    else {
      const half = (handle.type === 'point' ? 4.5 : 3.5) * pen.pixel;
      pen
        .box(handle.x - half, handle.y - half, 2 * half, 2 * half)
        .fill(COLOURS.accent)
        .stroke(COLOURS.ink, 1.5);
    }
  }
}
