import type { Point } from 'foecraft';
import type { Stealth } from 'foecraft/analysis';
import type { Entry } from '../analysis/entries.ts';
import { COLOURS } from './colours.ts';
import type { Pen } from './pen.ts';
import { drawUpright } from './projection.ts';

/** Shorter waits get a dot but no figure. */
const SHORTEST_LABELLED = 0.25;

/** From yellow for a glance to red for always, as 0xAABBGGRR. The panel's legend has the same two ends. */
export function exposureColour(share: number): number {
  if (share <= 0) return 0;
  const heat = Math.sqrt(share);
  const mix = (from: number, to: number): number => Math.round(from + (to - from) * heat);
  return ((mix(0x48, 0xc0) << 24) | (mix(0x6e, 0x40) << 16) | (mix(0xe6, 0x28) << 8) | 0xff) >>> 0;
}

function drawWay(pen: Pen, { way }: Stealth): void {
  pen.path(way).stroke(`${COLOURS.ink}c0`, 5).stroke(COLOURS.safe, 2.5);
  pen.arrows(way, COLOURS.safe);
  const waits = way.filter(({ wait }) => wait > 0);
  for (const point of waits)
    pen
      .disc(point, point.wait < SHORTEST_LABELLED ? 3 : 5.5)
      .fill(COLOURS.ink)
      .stroke(COLOURS.safe, 2);
  const labelled: Point[] = [];
  for (const point of waits.sort((a, b) => b.wait - a.wait)) {
    const crowded = labelled.some(
      ({ x, y }) => Math.abs(x - point.x) < 70 * pen.pixel && Math.abs(y - point.y) < 18 * pen.pixel,
    );
    if (crowded || point.wait < SHORTEST_LABELLED) continue;
    labelled.push(point);
    pen.label(`wait ${point.wait.toFixed(1)} s`, point, -17, COLOURS.safe);
  }
}

/** The way with its waits, or the edge of what could be reached unseen. */
export function drawStealth(pen: Pen, stealth: Stealth): void {
  if (stealth.outcome === 'found') drawWay(pen, stealth);
  for (const point of stealth.stoppedAt)
    if (pen.sees(point, 8)) pen.disc(point, 2.5).fill(COLOURS.fault).stroke(COLOURS.ink, 0.75);
  if (!stealth.closest) return;
  pen.disc(stealth.closest, 7).stroke(COLOURS.ink, 4.5).stroke(COLOURS.fault, 2.5);
  pen.label('as near as it gets', stealth.closest, -19, COLOURS.fault);
}

/** A numbered pin on each problem that has a place. */
export function drawPins(pen: Pen, entries: readonly Entry[]): void {
  const { context, pixel } = pen;
  for (const [i, { at, severity }] of entries.entries()) {
    if (!at || !pen.sees(at, 32 * pixel)) continue;
    const colour = severity === 'error' ? COLOURS.fault : COLOURS.cone;
    const head = { x: at.x + 14 * pixel, y: at.y - 20 * pixel };
    drawUpright(context, at, () => {
      pen.path([at, head]).stroke(COLOURS.ink, 4).stroke(colour, 2);
      pen.disc(head, 9).fill(colour).stroke(COLOURS.ink, 1.5);
      context.transform(pixel, 0, 0, pixel, head.x, head.y);
      Object.assign(context, {
        font: 'bold 11px system-ui, sans-serif',
        textAlign: 'center',
        textBaseline: 'middle',
        fillStyle: COLOURS.ink,
      });
      context.fillText(String(i + 1), 0, 0.5);
    });
  }
}
